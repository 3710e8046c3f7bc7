package io.qspace.internal.security;

import static io.qspace.internal.model.ObjectAttributes.DEST;
import static io.qspace.internal.model.SecurityAttributes.SUBUSER;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.Command.QueueStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one user, who is no administrator, may do to each object under one policy. Thread-safe. */
final class Rights {
    static final String QUEUE = "QUEUE";
    static final String OTHER_SPACE = "RQMNAME";
    static final List<String> OF_MAKER = List.of("BROWSE", "CHG", "CLR", "DLT", "DSP", "GET", "INQ", "PUT");

    private static final String SPACE = "QMGR";
    private static final String MANAGED_PREFIX = "SYSTEM.MANAGED.";
    private static final List<String> OF_SUBSCRIBER = List.of("BROWSE", "CHG", "DSP", "GET", "INQ");

    final SpaceFacts facts;
    final Identity identity;

    /** Using an unknown queue would create it. */
    final boolean autoCreate;

    private final Gate gate;
    private final Grants grants;
    private final Set<String> onSpace;

    Rights(Gate gate, Identity identity, Grants grants, boolean autoCreate) {
        this.gate = gate;
        this.facts = gate.facts;
        this.identity = identity;
        this.grants = grants;
        this.autoCreate = autoCreate;
        this.onSpace = grants.on(SPACE, Grants.SELF);
    }

    /** Returns the OBJTYPE whose records govern a kind. Those that have none of their own go with the space. */
    static String typeOf(ObjectKind kind) {
        return switch (kind) {
            case LOCAL_QUEUE, MODEL_QUEUE, ALIAS_QUEUE, REMOTE_QUEUE -> QUEUE;
            case TOPIC, CHANNEL, CLIENT_CHANNEL, LISTENER, SERVICE, PROCESS, NAMELIST, AUTHENTICATION, COMMUNICATION ->
                kind.keyword();
            default -> SPACE;
        };
    }

    static boolean goesWithTheSpace(ObjectKind kind) {
        return typeOf(kind).equals(SPACE);
    }

    boolean mayConnect() {
        return onSpace.contains(Authority.CONNECT.name());
    }

    void requireConnect() {
        if (!mayConnect()) {
            throw lacking(Authority.CONNECT, SPACE, "");
        }
    }

    /** Returns the authorities on an object. */
    Set<String> on(String type, String name) {
        if (type.equals(SPACE)) {
            return onSpace;
        }
        Set<String> held = grants.on(type, name);
        if (type.equals(QUEUE)) {
            held.addAll(impliedOn(name));
        }
        return held;
    }

    boolean has(Authority authority, String type, String name) {
        return on(type, name).contains(authority.name());
    }

    void require(Authority authority, ObjectKind kind, String name) {
        require(authority, typeOf(kind), name);
    }

    void require(Authority authority, String type, String name) {
        if (!has(authority, type, name)) {
            throw lacking(authority, type, name);
        }
    }

    void requireToCreate(ObjectKind kind, String name) {
        if (name.startsWith("SYSTEM.") || !has(Authority.CRT, typeOf(kind), Grants.CLASS)) {
            require(Authority.CRT, kind, name);
        }
    }

    /** A right on a topic object reaches all that lies below it, so wildcards need it above the first of them. */
    void requireOnTopic(Authority authority, String topic) {
        if (!hasOnTopic(authority, topic)) {
            throw Denials.of(
                    "User %s lacks %s on topic %s; grant it with SET AUTHREC on a topic object at or above that"
                            .formatted(user(), authority, Denials.cite(topic)));
        }
    }

    /** To join, replace or end a subscription takes its messages. */
    void requireToUse(Definition subscription) {
        if (!subscription.get(DEST).startsWith(MANAGED_PREFIX)) {
            throw onlyAdministratorsMay("use or change " + subscription.title() + ", which feeds a queue");
        }
        String topic = facts.topicOf(subscription);
        requireOnTopic(Authority.SUB, topic);
        if (isAnothers(subscription)) {
            requireOnTopic(Authority.RESUME, topic);
        }
    }

    void requireToSettleFor(String owner) {
        if (!has(Authority.CTRL, SPACE, "")) {
            throw Denials.of(("The transaction is user %s's, and user %s lacks CTRL on the space;"
                            + " connect as its owner, or grant that with SET AUTHREC OBJTYPE(QMGR)")
                    .formatted(Denials.cite(owner), user()));
        }
    }

    QSpaceException onlyAdministratorsMay(String deed) {
        return Denials.of("Only an administrator may %s, and user %s is none; connect as a member of group %s"
                .formatted(deed, user(), Users.ADMINISTRATORS));
    }

    QSpaceException lacking(Authority authority, String type, String name) {
        String object = type.equals(SPACE) ? "" : "PROFILE('" + Denials.cite(name) + "') ";
        return Denials.of(
                "User %s lacks %s on %s; grant it with SET AUTHREC %sOBJTYPE(%s) PRINCIPAL('%1$s') AUTHADD(%2$s)"
                        .formatted(
                                user(),
                                authority,
                                type.equals(SPACE) ? "space " + facts.name() : Denials.cite(name),
                                object,
                                type));
    }

    private String user() {
        return Denials.cite(identity.name());
    }

    /** No record could name in advance the queues that the space makes up for someone. */
    private List<String> impliedOn(String queue) {
        if (identity.name().equals(gate.makers.get(queue))) {
            return OF_MAKER;
        }
        if (QueueStatus.isTemporary(queue)) {
            return List.of(Authority.PUT.name());
        }
        return queue.startsWith(MANAGED_PREFIX) && subscribesThrough(queue) ? OF_SUBSCRIBER : List.of();
    }

    private boolean subscribesThrough(String queue) {
        return facts.all(ObjectKind.SUBSCRIPTION).stream()
                .filter(each -> each.get(DEST).equals(queue))
                .anyMatch(each -> hasOnTopic(Authority.SUB, facts.topicOf(each))
                        && (!isAnothers(each) || hasOnTopic(Authority.RESUME, facts.topicOf(each))));
    }

    private boolean isAnothers(Definition subscription) {
        return !subscription.get(SUBUSER).isEmpty()
                && !subscription.get(SUBUSER).equals(identity.name());
    }

    private boolean hasOnTopic(Authority authority, String topic) {
        if (QueueStatus.isTemporary(topic)) {
            return authority == Authority.PUB || identity.name().equals(gate.makers.get(topic));
        }
        String literal = Arrays.stream(topic.split("/", -1))
                .takeWhile(level -> authority == Authority.PUB || !(level.equals("#") || level.equals("+")))
                .collect(Collectors.joining("/"));
        return Stream.concat(facts.topicsAbove(literal).stream().map(Definition::name), Stream.of(BuiltIns.BASE_TOPIC))
                .anyMatch(object -> has(authority, ObjectKind.TOPIC.keyword(), object));
    }
}
