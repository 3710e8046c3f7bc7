package io.qspace.internal.server;

import io.qspace.api.Envelope;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.tool.Attachment;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts messages on one queue in local transactions, and counts those that have committed. */
final class Enqueuer {
    private final Attachment space;
    private final String queue;
    private final Persistence persistence;
    private @Nullable SpaceSession transaction;
    private long pending;
    private long pendingRepeats;
    private long committed;
    private long repeats;
    private boolean inDoubt;

    Enqueuer(Attachment space, String queue, Persistence persistence) {
        this.space = space;
        this.queue = queue;
        this.persistence = persistence;
    }

    /** Refuses an unknown queue, and messages that would be lost as soon as this program lets go of a stopped space. */
    void checkDestination() {
        if (definition().isEmpty() && !queue.contains("://")) {
            requireKnown();
        }
        if (space.isStopped() && persistence == Persistence.NON_PERSISTENT) {
            throw lostAtOnce("", "--non-persistent");
        } else if (space.isStopped()
                && persistence == Persistence.QUEUE_DEFAULT
                && !definition()
                        .map(found -> found.get(QueueAttributes.DEFPSIST))
                        .orElse(false)) {
            throw lostAtOnce(", the default of " + queue + ",", "--queue-default");
        }
    }

    /** Creates the queue if the URL says so, and otherwise gives the space's own refusal. A cluster's queue will do. */
    private void requireKnown() {
        try {
            space.administer(new Command.DescribeQueue(queue));
        } catch (QSpaceException e) {
            if (e.reason() != Reason.WRONG_OBJECT_TYPE) {
                throw e;
            }
        }
    }

    void put(Envelope message) {
        if (transaction == null) {
            SpaceSession session = space.session();
            if (persistence != Persistence.PERSISTENT) {
                checkDestination();
            }
            session.begin();
            transaction = session;
        }
        pendingRepeats += transaction.put(queue, message, Scope.LOCAL).isDuplicate() ? 1 : 0;
        pending++;
    }

    void commit() {
        SpaceSession ending = transaction;
        transaction = null;
        if (ending != null) {
            try {
                ending.commit();
            } catch (QSpaceException e) {
                inDoubt = e.reason() == Reason.OUTCOME_UNKNOWN;
                throw e;
            }
            committed += pending;
            repeats += pendingRepeats;
            pending = 0;
            pendingRepeats = 0;
        }
    }

    long pending() {
        return pending;
    }

    /** Counts repeats too. */
    long committed() {
        return committed;
    }

    /** Returns how many of the committed messages added nothing, since their keys had been used. */
    long repeats() {
        return repeats;
    }

    /** Tells whether the pending messages may have committed after all. */
    boolean isInDoubt() {
        return inDoubt;
    }

    /** A user may be allowed to send to an address, such as a topic's, and not to see a queue of its name. */
    private Optional<Definition> definition() {
        try {
            return Stream.of(ObjectKind.LOCAL_QUEUE, ObjectKind.ALIAS_QUEUE, ObjectKind.REMOTE_QUEUE)
                    .flatMap(kind -> space.find(kind, Address.parse(queue).name()).stream())
                    .map(ObjectReport::definition)
                    .findFirst();
        } catch (QSpaceException e) {
            if (e.reason() != Reason.NOT_AUTHORIZED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static QSpaceException lostAtOnce(String origin, String option) {
        return new QSpaceException(
                Reason.PERSISTENCE_NOT_ALLOWED,
                "The space is stopped, so non-persistent messages%s would be lost at once; start it, or leave out %s"
                        .formatted(origin, option));
    }
}
