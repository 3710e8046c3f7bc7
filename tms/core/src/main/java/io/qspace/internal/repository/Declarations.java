package io.qspace.internal.repository;

import static io.qspace.internal.model.ClusterAttributes.CLUSNL;
import static io.qspace.internal.model.ClusterAttributes.CLUSTER;
import static io.qspace.internal.model.ClusterAttributes.CLWLUSEQ;
import static io.qspace.internal.model.ClusterAttributes.REPOS;
import static io.qspace.internal.model.ClusterAttributes.REPOSNL;
import static io.qspace.internal.model.ClusterAttributes.SPACE_CLWLUSEQ;
import static io.qspace.internal.model.ClusterAttributes.SUSPCLUS;
import static java.util.stream.Collectors.toMap;

import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a space's own definitions say about clusters, at one moment. */
public final class Declarations {
    private final Definition space;
    private final Map<String, List<String>> namelists;
    private final List<Definition> channels;
    private final List<Definition> queues;

    public Declarations(SpaceSession session) {
        space = spaceOf(session);
        namelists = defined(session, ObjectKind.NAMELIST)
                .collect(toMap(Definition::name, namelist -> namelist.get(ObjectAttributes.NAMES)));
        channels = defined(session, ObjectKind.CHANNEL).toList();
        queues = Stream.of(ObjectKind.LOCAL_QUEUE, ObjectKind.ALIAS_QUEUE, ObjectKind.REMOTE_QUEUE)
                .flatMap(kind -> defined(session, kind))
                .filter(queue -> !clustersOf(queue).isEmpty())
                .toList();
    }

    static Definition spaceOf(SpaceSession session) {
        return all(session, ObjectKind.SPACE).findFirst().orElseThrow().definition();
    }

    public Definition space() {
        return space;
    }

    /** Returns the channels that someone has defined, of any type. */
    public List<Definition> channels() {
        return channels;
    }

    public Stream<Definition> channels(ChannelType type) {
        return channels.stream().filter(channel -> Subtypes.of(channel).equals(type.name()));
    }

    /** Returns a cluster's senders that were defined by hand. */
    public List<Definition> sendersIn(String cluster) {
        return channels(ChannelType.CLUSSDR)
                .filter(sender -> clustersOf(sender).contains(cluster))
                .toList();
    }

    /** Tells whether a sender that was defined by hand is the one for a member's receiver. */
    public static boolean leadsTo(Definition sender, Profile member, Definition receiver) {
        return sender.name().equals(receiver.name())
                || (SpaceInserts.toward(member.space(), sender.name()).equals(receiver.name())
                        && member.offer().full());
    }

    public Set<String> clustersOf(Definition object) {
        return named(object, CLUSTER, CLUSNL);
    }

    /**
     * Returns what the space offers to each cluster for which it has a receiver.
     *
     * @param locate fills in what a receiver's CONNAME leaves out
     */
    public Map<String, Offer> offers(UnaryOperator<Definition> locate) {
        List<Definition> receivers = channels(ChannelType.CLUSRCVR).map(locate).toList();
        Map<String, Offer> offers = new TreeMap<>();
        receivers.stream()
                .flatMap(receiver -> clustersOf(receiver).stream())
                .distinct()
                .forEach(cluster -> offers.put(
                        cluster,
                        new Offer(
                                named(space, REPOS, REPOSNL).contains(cluster),
                                space.get(SUSPCLUS).contains(cluster),
                                sharedIn(cluster, receivers.stream()),
                                sharedIn(cluster, queues.stream().map(this::withSpacesChoice)))));
        return offers;
    }

    private List<Definition> sharedIn(String cluster, Stream<Definition> objects) {
        return objects.filter(object -> clustersOf(object).contains(cluster))
                .map(Declarations::withoutInitialValues)
                .toList();
    }

    private Definition withSpacesChoice(Definition queue) {
        return queue.kind() == ObjectKind.LOCAL_QUEUE && queue.get(CLWLUSEQ).equals("QMGR")
                ? queue.with(CLWLUSEQ, space.get(SPACE_CLWLUSEQ))
                : queue;
    }

    private Set<String> named(Definition object, Attribute<String> one, Attribute<String> namelist) {
        Set<String> clusters = new TreeSet<>(namelists.getOrDefault(object.get(namelist), List.of()));
        clusters.add(object.get(one));
        clusters.remove("");
        return clusters;
    }

    /** Initial values never change, so they need not travel. */
    private static Definition withoutInitialValues(Definition object) {
        Map<String, Attribute<?>> schema = Schema.attributesOf(object.kind());
        Map<String, String> set = new TreeMap<>(object.attributes());
        set.entrySet()
                .removeIf(each -> Objects.requireNonNull(schema.get(each.getKey()))
                        .initial()
                        .equals(each.getValue()));
        return new Definition(object.kind(), object.name(), set);
    }

    private static Stream<Definition> defined(SpaceSession session, ObjectKind kind) {
        return all(session, kind).filter(report -> !report.builtIn()).map(ObjectCommand.ObjectReport::definition);
    }

    private static Stream<ObjectCommand.ObjectReport> all(SpaceSession session, ObjectKind kind) {
        return session.administer(new ObjectCommand.Inquire(kind, "*")).objects().stream();
    }
}
