package io.qspace.internal.replica;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.state.Definitions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The space's settings as far as this member has learnt of them, in whatever role. Thread-safe. */
final class SpaceView {
    /** Its SSLPEER and SSLCIPH govern the members' own connections. */
    static final String MEMBERS_CHANNEL = "QSPACE.REPLICA";

    private volatile @Nullable Definitions definitions;

    void show(Definitions current) {
        definitions = current;
    }

    /** Empty until the member has a copy of the space. */
    Optional<Definition> settings() {
        return named(ObjectKind.SPACE, "");
    }

    Definition membersChannel() {
        return named(ObjectKind.CHANNEL, MEMBERS_CHANNEL)
                .orElseGet(() -> Definition.of(ObjectKind.CHANNEL, MEMBERS_CHANNEL));
    }

    private Optional<Definition> named(ObjectKind kind, String name) {
        return Optional.ofNullable(definitions)
                .flatMap(known -> known.named(kind, name))
                .map(Definitions.Stored::definition);
    }
}
