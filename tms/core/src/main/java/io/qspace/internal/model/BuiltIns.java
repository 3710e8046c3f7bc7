package io.qspace.internal.model;

import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.QueueAttributes.DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.DEFSOPT;
import static io.qspace.internal.model.QueueAttributes.DEFTYPE;
import static io.qspace.internal.model.QueueAttributes.GET;
import static io.qspace.internal.model.QueueAttributes.LARGEST_BODY_BYTES;
import static io.qspace.internal.model.QueueAttributes.MAXDEPTH;
import static io.qspace.internal.model.QueueAttributes.PUT;
import static io.qspace.internal.model.QueueAttributes.UNLIMITED;
import static java.util.Map.entry;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.QueueAttributes.Origin;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The objects that every space has, and that cannot be deleted. The log holds one only once it has been changed.
 *
 * <p>An object's id is minus its place in {@link #ALL}, counted from 1, so new ones go at the end and none is removed.
 */
public final class BuiltIns {
    public static final String ERROR_QUEUE = QueueDefinition.SPACE_ERROR_QUEUE;

    /** Holds a message for each administrative change: who sent it, when, and as its text what. */
    public static final String AUDIT_QUEUE = "SYSTEM.AUDIT.QUEUE";

    /** Holds the copies of what has left the queues that have KEEPFOR. */
    public static final String KEPT_QUEUE = "SYSTEM.KEPT.QUEUE";

    public static final String COMMAND_QUEUE = "SYSTEM.ADMIN.COMMAND.QUEUE";
    public static final String DEPTH_EVENT_QUEUE = "SYSTEM.ADMIN.PERFM.EVENT";
    public static final String THRESHOLD_EVENT_QUEUE = "SYSTEM.ADMIN.THRESHOLD.EVENT";
    public static final String INITIATION_QUEUE = "SYSTEM.DEFAULT.INITIATION.QUEUE";
    public static final String BASE_TOPIC = "SYSTEM.BASE.TOPIC";

    private static final String AUTHENTICATION_TEMPLATE = "SYSTEM.DEFAULT.AUTHINFO.";
    private static final Map<ObjectKind, String> TEMPLATES = Map.ofEntries(
            entry(LOCAL_QUEUE, "SYSTEM.DEFAULT.LOCAL.QUEUE"),
            entry(ObjectKind.MODEL_QUEUE, "SYSTEM.DEFAULT.MODEL.QUEUE"),
            entry(ObjectKind.ALIAS_QUEUE, "SYSTEM.DEFAULT.ALIAS.QUEUE"),
            entry(ObjectKind.REMOTE_QUEUE, "SYSTEM.DEFAULT.REMOTE.QUEUE"),
            entry(ObjectKind.NAMELIST, "SYSTEM.DEFAULT.NAMELIST"),
            entry(ObjectKind.PROCESS, "SYSTEM.DEFAULT.PROCESS"),
            entry(ObjectKind.TOPIC, "SYSTEM.DEFAULT.TOPIC"),
            entry(ObjectKind.SUBSCRIPTION, "SYSTEM.DEFAULT.SUB"),
            entry(ObjectKind.STORAGE_CLASS, "SYSTEMST"),
            entry(ObjectKind.CLIENT_CHANNEL, "SYSTEM.DEF.CLNTCONN"),
            entry(ObjectKind.LISTENER, "SYSTEM.DEFAULT.LISTENER.TCP"),
            entry(ObjectKind.SERVICE, "SYSTEM.DEFAULT.SERVICE"),
            entry(ObjectKind.COMMUNICATION, "SYSTEM.DEFAULT.COMMINFO.MULTICAST"));
    private static final Map<String, String> CHANNEL_TEMPLATES = Map.of(
            "SDR", "SYSTEM.DEF.SENDER",
            "SVR", "SYSTEM.DEF.SERVER",
            "RCVR", "SYSTEM.DEF.RECEIVER",
            "RQSTR", "SYSTEM.DEF.REQUESTER",
            "CLUSSDR", "SYSTEM.DEF.CLUSSDR",
            "CLUSRCVR", "SYSTEM.DEF.CLUSRCVR",
            "SVRCONN", "SYSTEM.DEF.SVRCONN",
            "AMQP", "SYSTEM.DEF.AMQP");

    public static final List<Definition> ALL = List.of(
            Definition.of(ObjectKind.SPACE, ""),
            NativeDefinitions.create(
                    QueueDefinition.named(ERROR_QUEUE).maxDeliveries(0).maxBodyBytes(LARGEST_BODY_BYTES)),
            NativeDefinitions.create(QueueDefinition.named(AUDIT_QUEUE))
                    .with(PUT, false)
                    .with(GET, false),
            template(LOCAL_QUEUE),
            template(ObjectKind.MODEL_QUEUE).with(DEFTYPE, Origin.TEMPDYN).with(DEFSOPT, "EXCL"),
            template(ObjectKind.ALIAS_QUEUE),
            template(ObjectKind.REMOTE_QUEUE),
            template(ObjectKind.NAMELIST),
            template(ObjectKind.PROCESS),
            template(ObjectKind.TOPIC),
            template(ObjectKind.SUBSCRIPTION),
            template(ObjectKind.STORAGE_CLASS),
            Definition.of(ObjectKind.TOPIC, BASE_TOPIC)
                    .with(ObjectAttributes.PUB, "ENABLED")
                    .with(ObjectAttributes.SUB, "ENABLED")
                    .with(ObjectAttributes.DURSUB, "YES")
                    .with(ObjectAttributes.TOPIC_DEFPSIST, "NO")
                    .with(ObjectAttributes.TOPIC_DEFPRTY, Optional.of(0L)),
            Definition.of(LOCAL_QUEUE, INITIATION_QUEUE),
            Definition.of(LOCAL_QUEUE, COMMAND_QUEUE),
            Definition.of(LOCAL_QUEUE, DEPTH_EVENT_QUEUE).with(DEFPSIST, true),
            Definition.of(LOCAL_QUEUE, THRESHOLD_EVENT_QUEUE).with(DEFPSIST, true),
            Definition.of(LOCAL_QUEUE, "SYSTEM.DEAD.LETTER.QUEUE").with(MAXDEPTH, UNLIMITED),
            Definition.of(LOCAL_QUEUE, ChannelSettings.INITIATION_QUEUE),
            Definition.of(LOCAL_QUEUE, "SYSTEM.CHANNEL.SYNCQ"),
            Definition.of(LOCAL_QUEUE, ChannelSettings.CLUSTER_QUEUE)
                    .with(MAXDEPTH, UNLIMITED)
                    .with(ChannelAttributes.USAGE, "XMITQ"),
            Definition.of(LOCAL_QUEUE, "SYSTEM.CLUSTER.COMMAND.QUEUE").with(MAXDEPTH, UNLIMITED),
            Definition.of(LOCAL_QUEUE, "SYSTEM.CLUSTER.REPOSITORY.QUEUE").with(MAXDEPTH, UNLIMITED),
            Definition.of(ObjectKind.MODEL_QUEUE, "SYSTEM.MQSC.REPLY.QUEUE").with(DEFTYPE, Origin.TEMPDYN),
            channel("SDR"),
            channel("SVR"),
            channel("RCVR"),
            channel("RQSTR"),
            channel("CLUSSDR").with(Map.of("MCATYPE", "THREAD")),
            channel("CLUSRCVR").with(Map.of("MCATYPE", "THREAD")),
            channel("SVRCONN").with(Map.of("DISCINT", "0")),
            channel("AMQP"),
            template(ObjectKind.CLIENT_CHANNEL),
            new Definition(ObjectKind.CHANNEL, "SYSTEM.AUTO.RECEIVER", Map.of("CHLTYPE", "RCVR")),
            new Definition(ObjectKind.CHANNEL, "SYSTEM.AUTO.SVRCONN", Map.of("CHLTYPE", "SVRCONN", "DISCINT", "0")),
            authentication("IDPWOS"),
            authentication("IDPWLDAP").with(Map.of("CHCKCLNT", "REQUIRED")),
            authentication("CRLLDAP"),
            authentication("OCSP"),
            template(ObjectKind.LISTENER),
            template(ObjectKind.SERVICE),
            template(ObjectKind.COMMUNICATION).with(Map.of("GRPADDR", "239.0.0.0")),
            Definition.of(ObjectKind.SERVICE, "SYSTEM.AMQP.SERVICE"),
            new Definition(
                    ObjectKind.CHANNEL,
                    SecurityAttributes.DEFAULT_CHANNEL,
                    Map.of("CHLTYPE", "SVRCONN", "DISCINT", "0")),
            rule("*", "BLOCKUSER", "", Map.of("USERLIST", SecurityAttributes.ANY_ADMINISTRATOR)),
            rule("SYSTEM.*", "ADDRESSMAP", " '*'", Map.of("ADDRESS", "*", "USERSRC", "NOACCESS")),
            rule("SYSTEM.ADMIN.SVRCONN", "ADDRESSMAP", " '*'", Map.of("ADDRESS", "*", "USERSRC", "CHANNEL")),
            NativeDefinitions.create(QueueDefinition.named(KEPT_QUEUE).maxDeliveries(0))
                    .with(PUT, false));

    private BuiltIns() {}

    /** Returns the object from which a new one takes the attributes that it is not given, unless it names another. */
    public static Optional<String> templateOf(Definition given) {
        return switch (given.kind()) {
            case CHANNEL -> Optional.ofNullable(CHANNEL_TEMPLATES.get(Subtypes.of(given)));
            case AUTHENTICATION -> Optional.of(AUTHENTICATION_TEMPLATE + Subtypes.of(given));
            default -> Optional.ofNullable(TEMPLATES.get(given.kind()));
        };
    }

    public static boolean isBuiltIn(long id) {
        return id < 0;
    }

    private static Definition template(ObjectKind kind) {
        return Definition.of(kind, Objects.requireNonNull(TEMPLATES.get(kind)));
    }

    private static Definition channel(String type) {
        return new Definition(
                ObjectKind.CHANNEL, Objects.requireNonNull(CHANNEL_TEMPLATES.get(type)), Map.of("CHLTYPE", type));
    }

    private static Definition authentication(String type) {
        return new Definition(ObjectKind.AUTHENTICATION, AUTHENTICATION_TEMPLATE + type, Map.of("AUTHTYPE", type));
    }

    /** Its name is the one that SET CHLAUTH would give it. */
    private static Definition rule(String channels, String type, String subject, Map<String, String> attributes) {
        return new Definition(ObjectKind.CHANNEL_RULE, "'%s' '%s'%s".formatted(channels, type, subject), attributes)
                .with(Map.of("CHLAUTH", channels, "TYPE", type));
    }
}
