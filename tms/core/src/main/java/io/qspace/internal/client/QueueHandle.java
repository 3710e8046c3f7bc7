package io.qspace.internal.client;

import io.qspace.api.Match;
import io.qspace.api.OpenQueue;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** An open queue of the native API: a reader that is never read from, or a dynamic queue that this handle made. */
final class QueueHandle implements OpenQueue {
    private static final Set<Reason> ENDED =
            Set.of(Reason.UNKNOWN_QUEUE, Reason.QUEUE_IN_USE, Reason.WRONG_OBJECT_TYPE);

    private final SpaceSession session;
    private final String name;

    /** Where the name led when it was opened. */
    private final String localName;

    private final Runnable release;
    private final Consumer<QueueHandle> onClose;
    private final AtomicBoolean closed = new AtomicBoolean();

    private QueueHandle(
            SpaceSession session, String name, String localName, Runnable release, Consumer<QueueHandle> onClose) {
        this.session = session;
        this.name = name;
        this.localName = localName;
        this.release = release;
        this.onClose = onClose;
    }

    static QueueHandle forInput(SpaceSession session, String queue, Access access, Consumer<QueueHandle> onClose) {
        String localName = session.administer(new Command.DescribeQueue(queue))
                .definition()
                .name();
        return new QueueHandle(
                session, queue, localName, session.openReader(queue, Match.any(), access)::close, onClose);
    }

    static QueueHandle fromModel(SpaceSession session, String model, String pattern, Consumer<QueueHandle> onClose) {
        Definition queue = session.administer(new ObjectCommand.CreateDynamicQueue(model, pattern))
                .definition();
        boolean temporary = queue.get(QueueAttributes.DEFTYPE) == QueueAttributes.Origin.TEMPDYN;
        return new QueueHandle(
                session,
                queue.name(),
                queue.name(),
                temporary ? () -> endTemporary(session, queue.name()) : () -> {},
                onClose);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void closeAndDelete(boolean purge) {
        if (closed.get()) {
            throw new QSpaceException(
                    Reason.CLOSED, "The handle on queue " + name + " is closed; open the queue again");
        }
        close();
        for (ObjectCommand.ObjectReport queue : session.administer(
                        new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, localName))
                .objects()) {
            if (queue.definition().get(QueueAttributes.DEFTYPE) != QueueAttributes.Origin.PERMDYN) {
                throw new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        "Queue " + name
                                + " is no permanent dynamic queue, so closing cannot delete it; ask an administrator");
            }
            session.administer(new ObjectCommand.Delete(
                    ObjectKind.LOCAL_QUEUE, queue.definition().name(), purge, true));
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            onClose.accept(this);
            release.run();
        }
    }

    private static void endTemporary(SpaceSession session, String name) {
        try {
            session.administer(new Command.DeleteTemporaryQueue(name));
        } catch (QSpaceException e) {
            // It has ended already, by an operator's command or with its session, and its name may be another's by now.
            if (!ENDED.contains(e.reason()) && session.isUsable()) {
                throw e;
            }
        }
    }
}
