package io.qspace.internal.repository;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * One profile as a message: on its way between repositories, or at rest in one.
 *
 * <pre>
 * bulletin  1 cluster  2 from  3 profile  4* answered name
 * profile   1 space  2 id  3 incarnation  4 epoch  5 version  6 removed  7 full  8 suspended
 *           9* receiver  10* queue  11* wanted name
 * object    1 kind  2 name  3* attribute: 1 name  2 value
 * name      1 text
 * </pre>
 *
 * @param from the space that sent or stored it
 * @param answered only with a space's own profile in its own repository
 */
public record Bulletin(String cluster, String from, Profile profile, Set<String> answered) {
    /** Where bulletins are sent. */
    public static final String QUEUE = "SYSTEM.CLUSTER.COMMAND.QUEUE";

    public byte[] encode() {
        FieldWriter out = new FieldWriter().text(1, cluster).text(2, from).nested(3, this::writeProfile);
        writeNames(out, 4, answered);
        return out.finish();
    }

    /** Reads what another space may have written. Throws a {@link RuntimeException} unless every value is valid here. */
    public static Bulletin decode(byte[] bytes) {
        Fields in = Fields.atMost(FieldCounts.MOST_IN_RESULT, bytes);
        Profile profile = in.all(3, Bulletin::readProfile).stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("it has no profile"));
        return new Bulletin(in.text(1), in.text(2), profile, readNames(in, 4));
    }

    private void writeProfile(FieldWriter out) {
        out.text(1, profile.space())
                .text(2, profile.owner().id().toString())
                .text(3, profile.owner().incarnation().toString())
                .number(4, profile.epoch())
                .number(5, profile.version())
                .flag(6, profile.removed())
                .flag(7, profile.offer().full())
                .flag(8, profile.offer().suspended());
        profile.offer().receivers().forEach(receiver -> out.nested(9, fields -> writeObject(fields, receiver)));
        profile.offer().queues().forEach(queue -> out.nested(10, fields -> writeObject(fields, queue)));
        writeNames(out, 11, profile.wants());
    }

    private static Profile readProfile(Fields in) {
        List<Definition> receivers = in.all(9, Bulletin::readObject);
        List<Definition> queues = in.all(10, Bulletin::readObject);
        if (receivers.stream().anyMatch(receiver -> receiver.kind() != ObjectKind.CHANNEL)
                || queues.stream().anyMatch(queue -> !queue.kind().isQueue())) {
            throw new IllegalArgumentException("an object is of the wrong kind");
        }
        return new Profile(
                new SpaceIdentity(in.text(1), UUID.fromString(in.text(2)), UUID.fromString(in.text(3))),
                in.number(4),
                in.number(5),
                in.flag(6),
                new Offer(in.flag(7), in.flag(8), receivers, queues),
                readNames(in, 11));
    }

    private static void writeObject(FieldWriter out, Definition object) {
        out.text(1, object.kind().keyword()).text(2, object.name());
        object.attributes()
                .forEach((name, value) ->
                        out.nested(3, pair -> pair.text(1, name).text(2, value)));
    }

    private static Definition readObject(Fields in) {
        Map<String, String> attributes = new HashMap<>();
        in.all(3, pair -> Map.entry(pair.text(1), pair.text(2)))
                .forEach(pair -> attributes.put(pair.getKey(), pair.getValue()));
        ObjectKind kind = ObjectKind.withKeyword(in.text(1))
                .orElseThrow(() -> new IllegalArgumentException("an object is of no known kind"));
        return Schema.canonical(Offer.published(new Definition(kind, in.text(2), attributes)));
    }

    private static void writeNames(FieldWriter out, int tag, Collection<String> names) {
        new TreeSet<>(names).forEach(name -> out.nested(tag, field -> field.text(1, name)));
    }

    private static Set<String> readNames(Fields in, int tag) {
        return Set.copyOf(in.all(tag, field -> field.text(1)));
    }
}
