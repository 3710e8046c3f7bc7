package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;

import java.util.List;

/** The attributes of a CLNTCONN channel by which a client finds its server. */
public final class ClientChannelAttributes {
    public static final Attribute<String> CONNAME = ChannelAttributes.CONNAME;
    public static final Attribute<String> QMNAME = Attribute.of("QMNAME", text(48), "");
    public static final Attribute<Long> CLNTWGHT = Attribute.of("CLNTWGHT", number(0, 99), "0");

    static final List<Attribute<?>> ALL = List.of(CONNAME, QMNAME, CLNTWGHT);

    private ClientChannelAttributes() {}
}
