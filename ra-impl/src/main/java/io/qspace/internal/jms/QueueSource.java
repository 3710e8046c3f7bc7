package io.qspace.internal.jms;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import jakarta.jms.Destination;
import org.jspecify.annotations.Nullable;

/** A queue. For a model queue it is a new dynamic one, which ends with its consumer if the model is temporary. */
final class QueueSource extends Source {
    private static final String DYNAMIC_NAMES = "AMQ.*";

    private volatile @Nullable String dynamic;

    QueueSource(Destination destination, Address address, @Nullable String selector) {
        super(destination, address, selector);
    }

    @Override
    QueueReader open(SpaceSession space, Access access) {
        String selector = selector();
        Match match = selector == null ? Match.any() : Match.selector(selector);
        String made = dynamic;
        try {
            return space.openReader(made == null ? address().target() : made, match, access);
        } catch (QSpaceException refusal) {
            if (refusal.reason() != Reason.WRONG_OBJECT_TYPE || access == Access.BROWSE || made != null) {
                throw refusal;
            }
            return space.openReader(makeDynamic(space, refusal), match, access);
        }
    }

    @Override
    Destination destination() {
        String made = dynamic;
        return made == null ? super.destination() : new JmsQueue(made);
    }

    private String makeDynamic(SpaceSession space, QSpaceException refusal) {
        Definition queue;
        try {
            queue = space.administer(
                            new ObjectCommand.CreateDynamicQueue(address().name(), DYNAMIC_NAMES))
                    .definition();
        } catch (QSpaceException e) {
            // It was no model either, and the first refusal says what it is.
            throw switch (e.reason()) {
                case WRONG_OBJECT_TYPE, UNKNOWN_OBJECT, UNKNOWN_QUEUE -> refusal;
                default -> e;
            };
        }
        String name = queue.name();
        dynamic = name;
        if (queue.get(QueueAttributes.DEFTYPE) == QueueAttributes.Origin.TEMPDYN) {
            hold(space, () -> space.administer(new Command.DeleteTemporaryQueue(name)));
        }
        return name;
    }
}
