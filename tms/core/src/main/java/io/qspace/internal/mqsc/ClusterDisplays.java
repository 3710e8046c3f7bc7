package io.qspace.internal.mqsc;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.ClusterCommand.ClusterQueue;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Repository;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** What DISPLAY CLUSQMGR and DISPLAY QCLUSTER show, by MQ's keywords. */
final class ClusterDisplays {
    static final View MEMBERS = view(
            Answer.of(8441, "Display Cluster Queue Manager details."),
            List.of("CLUSQMGR", "CHANNEL", "CLUSTER"),
            shapesOf(ObjectKind.CHANNEL, Offer.OF_RECEIVER, "DEFTYPE", "QMTYPE", "STATUS", "SUSPEND"),
            List.of("ALTDATE", "ALTTIME", "TRPTYPE", "VERSION", "XMITQ"));

    static final View QUEUES = view(
            ObjectType.QLOCAL.displayed(),
            List.of("QUEUE", "TYPE", "CLUSTER", "CLUSQMGR"),
            shapesOf(ObjectKind.LOCAL_QUEUE, Offer.OF_QUEUE, "CLUSQT", "TYPE"),
            List.of("ALTDATE", "ALTTIME"));

    private ClusterDisplays() {}

    static Stream<Map<String, String>> members(SpaceSession session, String pattern) {
        return session.administer(new ClusterCommand.InquireClusterMembers(pattern)).members().stream()
                .map(ClusterDisplays::fieldsOf);
    }

    static Stream<Map<String, String>> queues(SpaceSession session, String pattern) {
        return session.administer(new ClusterCommand.InquireClusterQueues(pattern)).queues().stream()
                .map(ClusterDisplays::fieldsOf);
    }

    private static Map<String, String> fieldsOf(ClusterMember member) {
        Map<String, String> fields = new TreeMap<>(member.channel().attributes());
        fields.put("CLUSQMGR", member.space());
        fields.put("CHANNEL", member.channel().name());
        fields.put("CLUSTER", member.cluster());
        fields.put("QMID", member.id().map(UUID::toString).orElse(""));
        fields.put("QMTYPE", member.fullRepository() ? "REPOS" : "NORMAL");
        fields.put("DEFTYPE", member.origin().name());
        fields.put("STATUS", member.state().name());
        fields.put("SUSPEND", member.suspended() ? "YES" : "NO");
        member.changed().ifPresent(time -> putTime(fields, time));
        return fields;
    }

    private static Map<String, String> fieldsOf(ClusterQueue instance) {
        Definition queue = instance.queue();
        Map<String, String> fields = new TreeMap<>(queue.attributes());
        fields.put("QUEUE", queue.name());
        fields.put("TYPE", "QCLUSTER");
        fields.put("CLUSTER", instance.cluster());
        fields.put("CLUSQMGR", instance.space());
        fields.put("QMID", instance.id().toString());
        fields.put(
                "CLUSQT", Repository.isSpaceAlias(queue) ? "QMGR" : queue.kind().keyword());
        putTime(fields, instance.changed());
        return fields;
    }

    private static void putTime(Map<String, String> fields, Instant time) {
        fields.put("CLUSDATE", DateTimeFormatter.ISO_LOCAL_DATE.format(time.atZone(ZoneId.systemDefault())));
        fields.put("CLUSTIME", DateTimeFormatter.ofPattern("HH.mm.ss").format(time.atZone(ZoneId.systemDefault())));
    }

    private static Map<String, Shape> shapesOf(ObjectKind kind, Set<String> published, String... words) {
        Map<String, Shape> shapes = new TreeMap<>();
        Schema.attributesOf(kind)
                .forEach(
                        (name, attribute) -> shapes.put(name, attribute.syntax().shape()));
        shapes.keySet().retainAll(published);
        Stream.of(words).forEach(name -> shapes.put(name, Shape.WORD));
        Stream.of("QMID", "CLUSDATE", "CLUSTIME").forEach(name -> shapes.put(name, Shape.TEXT));
        return shapes;
    }

    private static View view(Answer answer, List<String> heading, Map<String, Shape> shapes, List<String> unrecorded) {
        heading.forEach(name -> shapes.putIfAbsent(name, Shape.TEXT));
        return new View(answer, List.of(), heading, List.of(), shapes, unrecorded, report -> Map.of());
    }
}
