package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.AS_PARENT;
import static io.qspace.internal.model.ObjectAttributes.DEST;
import static io.qspace.internal.model.ObjectAttributes.DESTCLAS;
import static io.qspace.internal.model.ObjectAttributes.DURABLE;
import static io.qspace.internal.model.ObjectAttributes.DURSUB;
import static io.qspace.internal.model.ObjectAttributes.NOTFROM;
import static io.qspace.internal.model.ObjectAttributes.PUB;
import static io.qspace.internal.model.ObjectAttributes.SELECTOR;
import static io.qspace.internal.model.ObjectAttributes.SHARED;
import static io.qspace.internal.model.ObjectAttributes.SUB;
import static io.qspace.internal.model.ObjectAttributes.TOPICOBJ;
import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;
import static io.qspace.internal.model.QueueAttributes.DEFTYPE;
import static io.qspace.internal.model.QueueAttributes.LARGEST_BODY_BYTES;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.TopicCommand.Subscribe;
import io.qspace.internal.selector.Selector;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.Subscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes and ends subscriptions, and knows which sessions hold them. Runs under the lock, unless it says otherwise. */
final class Topics {
    private static final int MAX_TOPIC_LENGTH = 10_240;
    private static final String MANAGED_PREFIX = "SYSTEM.MANAGED.";

    private final Engine engine;
    private final Definitions definitions;

    /** How often each subscription is held, by its id. */
    private final Map<Long, Integer> holds = new HashMap<>();

    /** One hold on a subscription. */
    record Hold(long subscription, String queue) {}

    Topics(Engine engine) {
        this.engine = engine;
        this.definitions = engine.state.definitions();
    }

    /** Needs no lock. */
    static void requireName(@Nullable String topic) {
        if (topic == null
                || topic.isBlank()
                || topic.length() > MAX_TOPIC_LENGTH
                || topic.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "A topic must be text of 1 to " + MAX_TOPIC_LENGTH + " characters, not all blank; give one");
        }
    }

    static boolean isManaged(String queue) {
        return queue.startsWith(MANAGED_PREFIX);
    }

    /** Returns a setting of the nearest topic object that has it. Needs no lock. */
    <T> T inherited(String topic, Attribute<T> attribute) {
        for (Definition node : definitions.topics().nodesAbove(topic)) {
            if (!node.attributes().getOrDefault(attribute.name(), AS_PARENT).equals(AS_PARENT)) {
                return node.get(attribute);
            }
        }
        return engine.catalog
                .require(ObjectKind.TOPIC, BuiltIns.BASE_TOPIC)
                .definition()
                .get(attribute);
    }

    /** Returns the ways to the queues that are to get a publication. Needs no lock. */
    List<Route> routesFor(String topic, Delivery message, String origin, Routes.Asker asker) {
        requireExists(topic);
        if (inherited(topic, PUB).equals("DISABLED")) {
            throw new QSpaceException(
                    Reason.PUT_INHIBITED, "Topic " + topic + " has PUB(DISABLED); enable it, or publish later");
        }
        List<Route> routes = new ArrayList<>();
        for (Subscription subscription : definitions.topics().subscriptionsTo(topic)) {
            if (subscription.wants(message, origin)) {
                if (isManaged(subscription.queue())) {
                    Optional.ofNullable(engine.catalog.find(subscription.queue()))
                            .ifPresent(queue -> routes.add(
                                    new Route.ToQueue(queue, queue.settings().defaults(), List.of())));
                } else {
                    Route route = engine.routes.to(subscription.queue(), null, asker, message.envelope());
                    routes.add(
                            route instanceof Route.ToSpace ? route : engine.routes.toQueue(subscription.queue(), null));
                }
            }
        }
        return routes;
    }

    Hold subscribe(Subscribe request, Revision revision) {
        requireName(request.topic());
        requireExists(request.topic());
        String name =
                request.name().isEmpty() ? "SYSTEM.PRIVATE." + Long.toHexString(engine.numbers.next()) : request.name();
        Definition wanted = Schema.canonical(Definition.of(ObjectKind.SUBSCRIPTION, name)
                .with(TOPICSTR, request.topic())
                .with(SELECTOR, request.selector())
                .with(DURABLE, request.durable())
                .with(SHARED, request.shared())
                .with(NOTFROM, request.notFrom()));
        requireAllowed(wanted);
        Stored existing = definitions.named(ObjectKind.SUBSCRIPTION, name).orElse(null);
        if (existing != null && BuiltIns.isBuiltIn(existing.id())) {
            throw new QSpaceException(
                    Reason.INVALID_NAME, "Subscription " + name + " is the template for new ones; choose another name");
        }
        Hold hold = existing != null && canJoin(existing, wanted)
                ? new Hold(existing.id(), existing.definition().get(DEST))
                : replace(existing, wanted, revision);
        holds.merge(hold.subscription(), 1, Integer::sum);
        return hold;
    }

    /** Ends a subscription that is not durable with its last hold. */
    void leave(Hold hold, Revision revision) {
        if (holds.computeIfPresent(hold.subscription(), (id, count) -> count == 1 ? null : count - 1) == null) {
            definitions
                    .withId(hold.subscription())
                    .filter(subscription -> !subscription.persistent())
                    .ifPresent(subscription -> delete(subscription, revision));
        }
    }

    /** Creates a subscription, or gives an existing one an administrator's new definition, and returns that. */
    Definition define(@Nullable Stored existing, Definition given, Revision revision) {
        if (!given.get(DURABLE) || (existing != null && !existing.persistent())) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Subscription " + given.name()
                            + " is not durable, so only its subscriber can define it; leave it out");
        }
        boolean managed = given.get(DEST).isEmpty() || isManaged(given.get(DEST));
        if (!managed) {
            requireUsableDestination(given);
        }
        requireAllowed(given);
        if (existing != null
                && isManaged(existing.definition().get(DEST)) == managed
                && definitions.topicOf(existing.definition()).equals(definitions.topicOf(given))) {
            Definition kept =
                    managed ? withManagedQueue(given, existing.definition().get(DEST)) : given;
            revision.replace(existing, kept);
            return kept;
        }
        if (existing != null) {
            requireEmptyIfManaged(existing.definition());
            delete(existing, revision);
        }
        Definition created = managed ? withManagedQueue(given, createQueue(true, revision)) : given;
        revision.create(created, true);
        return created;
    }

    /** Deletes a subscription that no one uses, and its managed queue with any messages. */
    void delete(Stored subscription, Revision revision) {
        String name = subscription.definition().get(DEST);
        QueueState queue = isManaged(name) ? engine.catalog.find(name) : null;
        boolean unfinished =
                subscription.persistent() && queue != null && queue.tally().taken() > 0;
        if (holds.containsKey(subscription.id()) || unfinished) {
            throw inUse(
                    subscription.definition(),
                    unfinished ? "has messages in an unfinished transaction" : "has a subscriber");
        }
        revision.delete(subscription);
        if (queue != null) {
            revision.delete(engine.catalog.require(ObjectKind.LOCAL_QUEUE, name));
        }
    }

    private Hold replace(@Nullable Stored existing, Definition wanted, Revision revision) {
        if (existing != null) {
            delete(existing, revision);
        }
        boolean durable = wanted.get(DURABLE);
        String queue = createQueue(durable, revision);
        Definition owned = engine.gate.isSecured() ? wanted.with(SecurityAttributes.SUBUSER, revision.who) : wanted;
        return new Hold(revision.create(withManagedQueue(owned, queue), durable), queue);
    }

    private boolean canJoin(Stored existing, Definition wanted) {
        Definition current = existing.definition();
        if (!current.get(SHARED).equals(wanted.get(SHARED))
                || !current.get(DURABLE).equals(wanted.get(DURABLE))) {
            throw new QSpaceException(
                    Reason.OBJECT_EXISTS,
                    "Subscription %s exists, and is %s and %s; use another name, or delete it first"
                            .formatted(
                                    current.name(),
                                    current.get(SHARED) ? "shared" : "unshared",
                                    current.get(DURABLE) ? "durable" : "not durable"));
        }
        if (!current.get(SHARED) && holds.containsKey(existing.id())) {
            throw inUse(current, "has a subscriber, and is not shared");
        }
        return definitions.topicOf(current).equals(wanted.get(TOPICSTR))
                && current.get(SELECTOR).equals(wanted.get(SELECTOR))
                && current.get(NOTFROM).equals(wanted.get(NOTFROM));
    }

    private String createQueue(boolean durable, Revision revision) {
        String name = MANAGED_PREFIX + (durable ? "DURABLE." : "NDURABLE.") + Long.toHexString(engine.numbers.next());
        Definition queue = NativeDefinitions.create(QueueDefinition.named(name).maxBodyBytes(LARGEST_BODY_BYTES));
        revision.create(durable ? queue : queue.with(DEFTYPE, QueueAttributes.Origin.TEMPDYN), durable);
        return name;
    }

    private static Definition withManagedQueue(Definition subscription, String queue) {
        return subscription.with(DEST, queue).with(DESTCLAS, "MANAGED");
    }

    private void requireUsableDestination(Definition subscription) {
        boolean temporary = leadsToTemporaryQueue(Subscription.addressOf(subscription));
        if (temporary || subscription.get(DESTCLAS).equals("MANAGED")) {
            String problem = temporary
                    ? "which is temporary; name a queue that lasts"
                    : "since it has DESTCLAS(MANAGED); give it DESTCLAS(PROVIDED) too";
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Subscription %s cannot feed %s, %s"
                            .formatted(subscription.name(), subscription.get(DEST), problem));
        }
    }

    /** Throws if the address leads nowhere. Like a remote queue, one in another space is refused only when it is used. */
    private boolean leadsToTemporaryQueue(String address) {
        try {
            return !(engine.routes.check(address) instanceof Route.ToSpace)
                    && engine.routes.toQueue(address, null).queue().isTemporary();
        } catch (QSpaceException e) {
            if (e.reason() != Reason.UNKNOWN_SPACE) {
                throw e;
            }
            return false;
        }
    }

    private void requireAllowed(Definition subscription) {
        if (!subscription.get(TOPICOBJ).isEmpty()) {
            engine.catalog.require(ObjectKind.TOPIC, subscription.get(TOPICOBJ));
        }
        if (!subscription.get(SELECTOR).isEmpty()) {
            Selector.parse(subscription.get(SELECTOR));
        }
        String topic = definitions.topicOf(subscription);
        requireName(topic);
        boolean closed = inherited(topic, SUB).equals("DISABLED");
        if (closed || (subscription.get(DURABLE) && inherited(topic, DURSUB).equals("NO"))) {
            throw new QSpaceException(
                    Reason.GET_INHIBITED,
                    "Topic %s has %s; change that first".formatted(topic, closed ? "SUB(DISABLED)" : "DURSUB(NO)"));
        }
    }

    private void requireEmptyIfManaged(Definition subscription) {
        QueueState queue = isManaged(subscription.get(DEST)) ? engine.catalog.find(subscription.get(DEST)) : null;
        long messages = queue == null ? 0 : queue.depth() + queue.tally().reserved();
        if (messages > 0) {
            throw new QSpaceException(
                    Reason.QUEUE_NOT_EMPTY,
                    "Subscription %s has %d messages, which a new topic or destination would lose; consume them, or delete it"
                            .formatted(subscription.name(), messages));
        }
    }

    private void requireExists(String topic) {
        if (QueueStatus.isTemporary(topic) && engine.catalog.find(topic) == null) {
            throw new QSpaceException(
                    Reason.UNKNOWN_QUEUE,
                    "Temporary topic " + topic + " has ended, as it does with its connection; use another");
        }
    }

    private static QSpaceException inUse(Definition subscription, String how) {
        return new QSpaceException(
                Reason.QUEUE_IN_USE,
                "Subscription " + subscription.name() + " " + how + "; try again once that has ended");
    }
}
