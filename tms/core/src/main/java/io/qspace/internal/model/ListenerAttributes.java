package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;

/** The attributes that a listener acts on. Their initial values are IBM MQ's. */
public final class ListenerAttributes {
    public static final Attribute<String> CONTROL =
            Attribute.of("CONTROL", word("MANUAL", "QMGR", "STARTONLY"), "MANUAL");
    public static final Attribute<String> IPADDR = Attribute.of("IPADDR", text(264), "");
    public static final Attribute<Long> PORT = Attribute.of("PORT", number(0, 65_535), "0");
    public static final Attribute<String> TRPTYPE = ChannelAttributes.TRPTYPE;

    static final List<Attribute<?>> ALL = List.of(CONTROL, IPADDR, PORT, TRPTYPE);

    private ListenerAttributes() {}
}
