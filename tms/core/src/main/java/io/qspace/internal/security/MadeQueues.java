package io.qspace.internal.security;

import static io.qspace.internal.model.QueueAttributes.DEFTYPE;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives one session's user the queues whose names the space made up for it: a temporary one while the session holds it,
 * and a permanent one by an authority record, as IBM MQ does. Thread-safe.
 */
final class MadeQueues {
    private final Pass pass;
    private final SpaceSession bare;
    private final Set<String> temporary = ConcurrentHashMap.newKeySet();

    MadeQueues(Pass pass, SpaceSession bare) {
        this.pass = pass;
        this.bare = bare;
    }

    /** Hears of a command that has been carried out. */
    void note(Command<?> command, Object result) {
        if (command instanceof Command.CreateTemporaryQueue create) {
            keep(create.result(result).definition().name());
        } else if (command instanceof Command.DeleteTemporaryQueue delete) {
            forget(delete.name());
        } else if (command instanceof ObjectCommand.CreateDynamicQueue create
                && create.name().endsWith("*")) {
            Definition queue = create.result(result).definition();
            if (queue.get(DEFTYPE) == Origin.TEMPDYN) {
                keep(queue.name());
            } else if (pass.limits().isPresent()) {
                bare.administer(new ObjectCommand.Define(recordFor(queue.name()), Optional.empty(), true));
            }
        } else if (command instanceof ObjectCommand.Delete delete
                && delete.kind() == ObjectKind.LOCAL_QUEUE
                && delete.result(result).definition().get(DEFTYPE) == Origin.PERMDYN) {
            pass.gate
                    .facts
                    .find(ObjectKind.AUTHORITY, recordFor(delete.name()).name())
                    .ifPresent(found ->
                            bare.administer(new ObjectCommand.Delete(found.kind(), found.name(), false, false)));
        }
    }

    void forget() {
        temporary.forEach(this::forget);
    }

    private void keep(String queue) {
        temporary.add(queue);
        pass.gate.makers.put(queue, pass.identity.name());
    }

    private void forget(String queue) {
        temporary.remove(queue);
        pass.gate.makers.remove(queue);
    }

    private Definition recordFor(String queue) {
        return Grants.record(Rights.QUEUE, queue, "PRINCIPAL", pass.identity.name())
                .with(SecurityAttributes.AUTHLIST, Rights.OF_MAKER);
    }
}
