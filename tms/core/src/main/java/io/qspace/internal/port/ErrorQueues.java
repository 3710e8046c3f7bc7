package io.qspace.internal.port;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the queues that a space parks messages on. */
public final class ErrorQueues {
    private ErrorQueues() {}

    /** Returns the names of those that the session's user can see to be such, in order. */
    public static List<String> of(SpaceSession session) {
        List<Definition> queues = definitions(session, ObjectKind.LOCAL_QUEUE);
        Set<String> named = new HashSet<>(Set.of(BuiltIns.ERROR_QUEUE));
        queues.forEach(queue -> named.add(queue.get(QueueAttributes.BOQNAME)));
        try {
            definitions(session, ObjectKind.SPACE).forEach(space -> named.add(space.get(ObjectAttributes.DEADQ)));
        } catch (QSpaceException refusal) {
            if (refusal.reason() != Reason.NOT_AUTHORIZED) {
                throw refusal;
            }
        }
        for (Definition alias : definitions(session, ObjectKind.ALIAS_QUEUE)) {
            if (named.contains(alias.name())) {
                named.add(alias.get(QueueAttributes.TARGET));
            }
        }
        return queues.stream().map(Definition::name).filter(named::contains).toList();
    }

    private static List<Definition> definitions(SpaceSession session, ObjectKind kind) {
        return session.administer(new ObjectCommand.Inquire(kind, "*")).objects().stream()
                .map(ObjectCommand.ObjectReport::definition)
                .toList();
    }
}
