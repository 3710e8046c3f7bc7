package io.qspace.internal.space;

import static io.qspace.internal.model.QueueAttributes.PUT;
import static java.util.stream.Collectors.joining;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Transit;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.RepositoryQueue;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one sender gives into a {@link Consignment}: resolves the address, fills in what was left to the queue, and
 * splits or refuses a body that is too large. Needs no lock, and must not have it if it may create queues.
 */
final class Consignor {
    /** The longest character in UTF-8. */
    private static final int SMALLEST_SEGMENT_BYTES = 4;

    /** More spaces than any real route has. */
    static final int MAX_HOPS = 32;

    private final Engine engine;
    private final Stamp fresh;
    private final @Nullable String creator;
    private final Routes.Asker asker;

    /** A report or notice repeats its message's ids, and is made where nothing may fail, so its header has no limit. */
    private final boolean limitsHeaders;

    Consignor(Engine engine, String sender, @Nullable String creator) {
        this(engine, sender, creator, new Routes.Asker(new Object(), false, false, ""), true);
    }

    private Consignor(
            Engine engine, String sender, @Nullable String creator, Routes.Asker asker, boolean limitsHeaders) {
        this.engine = engine;
        this.fresh = Stamp.fresh(sender);
        this.creator = creator;
        this.asker = asker;
        this.limitsHeaders = limitsHeaders;
    }

    /** Returns the consignor of what the space itself sends. It may be used under the lock. */
    static Consignor ofSpace(Engine engine) {
        return ofSpace(engine, new Routes.Asker(Cluster.THE_SPACE, true, false, ""));
    }

    static Consignor ofArrival(Engine engine, Transit transit) {
        return ofSpace(
                engine,
                new Routes.Asker(Cluster.THE_SPACE, false, !transit.channel().isEmpty(), ""));
    }

    static Consignor ofRerouting(Engine engine, String channel) {
        return ofSpace(engine, new Routes.Asker(Cluster.THE_SPACE, false, false, channel));
    }

    private static Consignor ofSpace(Engine engine, Routes.Asker asker) {
        return new Consignor(engine, engine.identity().name(), null, asker, false);
    }

    /** Throws if the sender is to be refused. */
    Consignment consign(String address, Envelope envelope) {
        return forSender(address, engine.routes.to(address, creator, asker, envelope), envelope, "", fresh);
    }

    /** Like {@link #consign}, for a message whose sender has been told its id and time, and that it fits one queue. */
    Consignment consignAs(long number, long time, String address, Envelope envelope) {
        Route route = engine.routes.to(address, creator, asker, envelope);
        if (!(route instanceof Route.ToQueue)) {
            throw new QSpaceException(Reason.WRONG_OBJECT_TYPE, address + " is no longer a local queue; send again");
        }
        return forSender(address, route, envelope, "", fresh.promised(number, time));
    }

    Consignment publish(String topic, Envelope envelope, String origin) {
        return forSender(Address.ofTopic(topic).uri(), engine.routes.toTopic(topic), envelope, origin, fresh);
    }

    /** Like {@link #consign}, for a message whose way is given. */
    Consignment send(Transit transit, Envelope envelope, String transmissionQueue) {
        QueueState queue = engine.routes.transmissionQueue(transmissionQueue, transit.destination());
        Envelope settled =
                withReturnAddresses(withDefaults(envelope, queue.settings().defaults()));
        return onto(queue, transit.destination(), settled, fresh, leaving(transit, List.of()));
    }

    /** For an entry of the cluster repository. */
    Consignment keep(Envelope entry) {
        return onto(engine.catalog.requireLocal(RepositoryQueue.NAME), RepositoryQueue.NAME, entry, fresh, null);
    }

    /** For news of a cluster. It asks for no report, so it leads to no other message. */
    Consignment bulletin(Cargo cargo) {
        Envelope sent = cargo.message().envelope();
        Envelope news = Envelope.empty().withBodyOf(sent).type(sent.type().orElseThrow());
        return onto(engine.catalog.requireLocal(Bulletin.QUEUE), Bulletin.QUEUE, news, Stamp.of(cargo), null);
    }

    /** For a reply, notice or report, which has no sender to refuse. It may bear another message's id. */
    Consignment consignOrNote(String address, Envelope envelope, @Nullable MessageId borrowedId) {
        Consignment consignment = orNote(address, envelope, fresh.withId(borrowedId));
        return consignment.onward().isEmpty()
                ? consignment
                : consignment.refusedWith(new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        address + " has subscribers in other spaces, so it cannot be a reply address; name a queue"));
    }

    /** Likewise for a message that is on its way, and keeps all that it has. */
    Consignment forward(Cargo cargo) {
        return orNote(cargo.transit().destination(), cargo.message().envelope(), Stamp.of(cargo));
    }

    /** For a message that can go no further. It keeps its header, so it can be moved back to a transmission queue. */
    Consignment refuse(Cargo cargo, QSpaceException refusal) {
        Draft draft = draft(engine.numbers.next(), cargo.message().envelope(), Stamp.of(cargo), cargo.transit());
        return new Consignment(cargo.transit().destination(), List.of(draft), List.of(), refusal);
    }

    /** Returns the largest body that both a queue and the space take. */
    long maxBodyBytesOn(QueueState queue) {
        return Math.min(
                queue.settings().maxBodyBytes(),
                engine.state.definitions().space().maxBodyBytes());
    }

    private Consignment orNote(String address, Envelope envelope, Stamp stamp) {
        try {
            return along(address, routeOrPostpone(address, envelope), envelope, "", stamp);
        } catch (QSpaceException refusal) {
            if (!isAboutDestination(refusal)) {
                throw refusal;
            }
            Envelope settled = withDefaults(envelope, new Defaults(true, envelope.priority()));
            return new Consignment(
                    address, List.of(draft(engine.numbers.next(), settled, stamp, null)), List.of(), refusal);
        }
    }

    /** With no sender to try again, a message waits on the cluster's transmission queue until its way is known. */
    private Route routeOrPostpone(String address, Envelope envelope) {
        try {
            return engine.routes.to(address, creator, asker, envelope);
        } catch (QSpaceException refusal) {
            if (refusal.reason() != Reason.CLUSTER_UNRESOLVED) {
                throw refusal;
            }
            return engine.routes.to(
                    address,
                    creator,
                    new Routes.Asker(asker.sender(), true, asker.arrived(), asker.waitingFor()),
                    envelope);
        }
    }

    private Consignment forSender(String address, Route route, Envelope envelope, String origin, Stamp stamp) {
        requireCoherent(envelope);
        if (route instanceof Route.ToQueue toQueue) {
            requirePersistable(toQueue.queue(), withDefaults(envelope, route.defaults()));
        } else if (route instanceof Route.ToSpace
                && (envelope.isAtTop() || envelope.before().isPresent())) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    address + " is in another space, where no message from here can jump the order; send it in turn");
        }
        Consignment consignment = along(address, route, envelope, origin, stamp);
        if (creator != null) {
            // Now, because a notice may be sent where there is no session to ask.
            envelope.replyTo().ifPresent(replies -> engine.routes.declare(replies, creator));
            envelope.failTo().ifPresent(failures -> engine.routes.declare(failures, creator));
        }
        return consignment;
    }

    private Consignment along(String address, Route route, Envelope given, String origin, Stamp stamp) {
        for (Definition step : route.via()) {
            if (!step.get(PUT)) {
                throw Placement.inhibited(step);
            }
        }
        Envelope envelope = withDefaults(given, route.defaults());
        if (route instanceof Route.ToQueue toQueue) {
            Routes.requireOrdinary(toQueue.queue());
            return onto(toQueue.queue(), address, envelope, stamp, null);
        }
        if (route instanceof Route.ToSpace toSpace) {
            ClusterQueues.requireOther(toSpace.transit().queue());
            Transit transit = leaving(toSpace.transit(), stamp.hops());
            return onto(toSpace.queue(), address, withReturnAddresses(envelope), stamp, transit);
        }
        return publication(address, ((Route.ToTopic) route).topic(), envelope, origin, stamp);
    }

    private Consignment publication(String address, String topic, Envelope envelope, String origin, Stamp stamp) {
        requireFitsSpace(envelope);
        Draft draft = draft(engine.numbers.next(), envelope, stamp.withTopic(topic), null);
        List<QueueState> queues = new ArrayList<>();
        List<Consignment> onward = new ArrayList<>(0);
        for (Route route : engine.topics.routesFor(topic, draft.message().deliveredFrom(""), origin, asker)) {
            if (route instanceof Route.ToQueue toQueue) {
                requireFits(toQueue.queue(), envelope);
                queues.add(toQueue.queue());
            } else {
                Stamp copy = stamp.withTopic(topic).withId(draft.message().id());
                onward.add(along(address, route, draft.envelope(), origin, copy));
            }
        }
        return new Consignment(address, List.of(draft), queues, null, onward);
    }

    private Consignment onto(QueueState queue, String address, Envelope given, Stamp stamp, @Nullable Transit transit) {
        Envelope envelope = withLifetime(given, queue, stamp);
        long most = maxBodyBytesOn(queue);
        List<Draft> drafts;
        if (envelope.isSegmentable()
                && !stamp.isPromised()
                && envelope.body().remaining() > most
                && most >= SMALLEST_SEGMENT_BYTES) {
            drafts = segments(envelope, (int) most, stamp.withId(null), transit);
        } else {
            requireFits(queue, envelope);
            requireFitsSpace(envelope);
            long number = stamp.isPromised() ? stamp.number() : engine.numbers.next();
            drafts = List.of(draft(number, envelope, stamp, transit));
        }
        return new Consignment(address, drafts, List.of(queue), null);
    }

    /** A message may pass through a space twice, but never toward the same destination. */
    private Transit leaving(Transit chosen, List<Transit.Hop> earlier) {
        String here = engine.identity().name();
        if (earlier.size() >= MAX_HOPS || earlier.contains(new Transit.Hop(here, chosen.destination()))) {
            String path = earlier.stream().map(Transit.Hop::space).collect(joining(", "));
            throw Refusals.of(
                    Reason.UNKNOWN_SPACE,
                    Refusals.ROUTING_LOOP,
                    "The route to %s is a loop, through %s and %s; mend their remote queues, aliases or DEFXMITQ"
                            .formatted(chosen.destination(), path, here));
        }
        return chosen.leaving(here, earlier);
    }

    private Envelope withReturnAddresses(Envelope given) {
        Envelope envelope = given.replyTo()
                .map(engine.routes::returnAddress)
                .map(given::replyTo)
                .orElse(given);
        return given.failTo()
                .map(engine.routes::returnAddress)
                .map(envelope::failTo)
                .orElse(envelope);
    }

    /** A segment can be split again. A message in no group gets one of its own, as in MQ. */
    private List<Draft> segments(Envelope whole, int mostBytes, Stamp stamp, @Nullable Transit transit) {
        int bytes = whole.body().remaining();
        if (bytes / mostBytes >= engine.state.definitions().space().maxOperations()) {
            throw Unit.tooLarge(engine.state.definitions().space().maxOperations());
        }
        Envelope labelled = whole.groupId().isPresent()
                ? whole
                : whole.groupId(engine.numbers.messageId(engine.numbers.next()).toString())
                        .groupSequence(1)
                        .lastInGroup();
        boolean endsMessage = whole.segmentOffset().isEmpty() || whole.isLastSegment();
        List<Envelope> segments = new ArrayList<>();
        for (int from = 0; from < bytes; ) {
            Envelope part = Texts.part(whole, from, mostBytes);
            long offset = whole.segmentOffset().orElse(0) + from;
            from += part.body().remaining();
            segments.add(labelled.withBodyOf(part).segment(offset, endsMessage && from == bytes));
        }
        // Their consecutive numbers are what tells them from those of another message in their group.
        long first = engine.numbers.next(segments.size());
        return IntStream.range(0, segments.size())
                .mapToObj(i -> draft(first + i, segments.get(i), stamp, transit))
                .toList();
    }

    private Draft draft(long number, Envelope envelope, Stamp stamp, @Nullable Transit transit) {
        MessageId id = stamp.id() != null ? stamp.id() : engine.numbers.messageId(number);
        long time = stamp.isFresh() ? engine.clock.millis() : stamp.enqueuedAt();
        Draft draft = new Draft(number, new StoredMessage(id, time, stamp.sender(), envelope, stamp.topic(), transit));
        if (limitsHeaders) {
            draft.requireHeaderFits();
        }
        return draft;
    }

    private static Envelope withDefaults(Envelope given, Defaults defaults) {
        Envelope envelope = given.hasQueuePriority() ? given.priority(defaults.priority()) : given;
        if (envelope.persistence() != Persistence.QUEUE_DEFAULT) {
            return envelope;
        }
        return envelope.persistence(defaults.persistent() ? Persistence.PERSISTENT : Persistence.NON_PERSISTENT);
    }

    /** A queue's default lifetime counts from when the message reaches it. */
    private Envelope withLifetime(Envelope envelope, QueueState queue, Stamp stamp) {
        Optional<Long> usual = queue.settings().defaultLifetime();
        if (usual.isEmpty()
                || envelope.isNeverExpiring()
                || envelope.expiresAt().isPresent()
                || envelope.expiresAfter().isPresent()) {
            return envelope;
        }
        Duration lifetime = Duration.ofMillis(usual.get());
        return stamp.isFresh() || stamp.isPromised()
                ? envelope.expiresAfter(lifetime)
                : envelope.expiresAt(Instant.ofEpochMilli(Times.after(engine.clock.millis(), lifetime)));
    }

    private static void requireCoherent(Envelope envelope) {
        if (envelope.replyTo().isEmpty()
                && (envelope.messageType() == MessageTypes.REQUEST || Reporter.areWanted(envelope))) {
            throw new QSpaceException(
                    Reason.MISSING_REPLY_QUEUE,
                    "The message is a request or asks for reports, and names no reply queue; give one");
        }
        if (envelope.segmentOffset().isPresent() && envelope.groupId().isEmpty()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The message is a segment with no group id; give all its segments the same one");
        }
    }

    /** The temporary queues of Jakarta Messaging, which must take persistent messages, have the space's own names. */
    private static void requirePersistable(QueueState queue, Envelope envelope) {
        if (queue.isTemporary() && envelope.isPersistent() && !queue.name().startsWith(Catalog.RESERVED_PREFIX)) {
            throw new QSpaceException(
                    Reason.PERSISTENCE_NOT_ALLOWED,
                    "Queue " + queue.name() + " is temporary; send it a non-persistent message");
        }
    }

    static void requireFits(QueueState queue, Envelope envelope) {
        int bytes = envelope.body().remaining();
        if (bytes > queue.settings().maxBodyBytes()) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, and queue %s takes at most %d; send less, or raise its maxBodyBytes (MAXMSGL)"
                            .formatted(bytes, queue.name(), queue.settings().maxBodyBytes()));
        }
    }

    private void requireFitsSpace(Envelope envelope) {
        int bytes = envelope.body().remaining();
        long most = engine.state.definitions().space().maxBodyBytes();
        if (bytes > most) {
            throw Refusals.of(
                    Reason.MESSAGE_TOO_LARGE,
                    Refusals.TOO_LARGE_FOR_SPACE,
                    "The body has %d bytes, and space %s takes at most %d; send less, or raise the space's MAXMSGL"
                            .formatted(bytes, engine.identity().name(), most));
        }
    }

    private static boolean isAboutDestination(QSpaceException refusal) {
        return switch (refusal.reason()) {
            case UNKNOWN_QUEUE,
                    UNKNOWN_SPACE,
                    WRONG_OBJECT_TYPE,
                    NOT_AUTHORIZED,
                    CLUSTER_UNRESOLVED,
                    PUT_INHIBITED,
                    MESSAGE_TOO_LARGE,
                    TRANSACTION_TOO_LARGE,
                    INVALID_NAME -> true;
            default -> false;
        };
    }
}
