package io.qspace.internal.repository;

import static io.qspace.internal.model.ClusterAttributes.CLWLDATA;
import static io.qspace.internal.model.ClusterAttributes.CLWLEXIT;
import static io.qspace.internal.model.ClusterAttributes.CLWLMRUC;
import static io.qspace.internal.model.QueueAttributes.RNAME;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.repository.Destination.Way;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a space knows of all its clusters at one moment, indexed for name resolution. Immutable. */
public final class Repository {
    public static final Repository EMPTY = new Repository(List.of(), Definition.of(ObjectKind.SPACE, ""));

    private final List<Membership> memberships;
    private final List<Membership> joined;
    private final Settings settings;
    private final Map<String, Link> links = new TreeMap<>();
    private final Map<String, List<Destination>> queues = new HashMap<>();
    private final Map<String, List<Destination>> spaceAliases = new HashMap<>();
    private final Map<String, List<Destination>> members = new HashMap<>();

    /** A receiver of another member, to which this space needs a sender of the same name. */
    public record Link(String cluster, Profile member, Definition receiver) {}

    record Settings(long mostInUse, String exit, String exitData) {
        static Settings of(Definition space) {
            return new Settings(space.get(CLWLMRUC), space.get(CLWLEXIT).strip(), space.get(CLWLDATA));
        }
    }

    public Repository(Collection<Membership> all, Definition space) {
        memberships = List.copyOf(all);
        joined = all.stream().filter(Membership::isJoined).toList();
        settings = Settings.of(space);
        memberships.forEach(membership -> membership.peers().forEach(peer -> link(membership.cluster(), peer)));
        for (Membership membership : joined) {
            Profile self = membership.self();
            index(
                    Way.of(
                            membership.cluster(),
                            self,
                            "",
                            self.offer().receivers().get(0)),
                    self);
            membership.peers().forEach(peer -> index(membership.cluster(), peer));
        }
    }

    public static QSpaceException notIn(String space, String cluster) {
        return new QSpaceException(
                Reason.UNKNOWN_OBJECT,
                "Space %s is not in cluster %s; check the name, or define a CLUSRCVR channel for it"
                        .formatted(space, cluster));
    }

    /** Returns the memberships, those of clusters that the space has left among them. */
    public List<Membership> memberships() {
        return memberships;
    }

    /** Tells whether this was made with the workload settings that a space has. */
    public boolean reflects(Definition space) {
        return settings.equals(Settings.of(space));
    }

    public List<Membership> joined() {
        return joined;
    }

    /** Returns the links by channel. Those of a cluster that the space is leaving are among them. */
    public Map<String, Link> links() {
        return Collections.unmodifiableMap(links);
    }

    /** Returns the channels that lead to a member. */
    public List<String> channelsTo(Profile member) {
        return member.offer().receivers().stream()
                .map(Definition::name)
                .filter(channel -> leadsTo(channel, member))
                .toList();
    }

    Settings settings() {
        return settings;
    }

    boolean knowsAllAbout(String name) {
        for (Membership membership : joined) {
            if (!membership.knowsAllAbout(name)) {
                return false;
            }
        }
        return true;
    }

    boolean isMember(String space) {
        return members.containsKey(space);
    }

    List<Destination> instancesOf(String queue) {
        return queues.getOrDefault(queue, List.of());
    }

    /** Returns the ways to a member, or else to those who offer an alias of this name. */
    List<Destination> waysTo(String space) {
        return members.getOrDefault(space, spaceAliases.getOrDefault(space, List.of()));
    }

    public static boolean isSpaceAlias(Definition queue) {
        return queue.kind() == ObjectKind.REMOTE_QUEUE && queue.get(RNAME).isEmpty();
    }

    /** If two members give their receivers one name, the newer has probably taken the other's place. */
    private void link(String cluster, Profile peer) {
        for (Definition receiver : peer.offer().receivers()) {
            links.merge(
                    receiver.name(),
                    new Link(cluster, peer, receiver),
                    (first, second) -> second.member.supersedes(first.member) ? second : first);
        }
    }

    private boolean leadsTo(String channel, Profile member) {
        Link link = links.get(channel);
        return link != null && link.member.space().equals(member.space());
    }

    private void index(String cluster, Profile peer) {
        for (Definition receiver : peer.offer().receivers()) {
            if (leadsTo(receiver.name(), peer)) {
                Way way = Way.of(cluster, peer, receiver.name(), receiver);
                add(members, peer.space(), Destination.anyQueueAlong(way));
                index(way, peer);
            }
        }
    }

    private void index(Way way, Profile member) {
        for (Definition queue : member.offer().queues()) {
            add(isSpaceAlias(queue) ? spaceAliases : queues, queue.name(), Destination.of(way, queue));
        }
    }

    /** An instance that is shared in several clusters over one channel counts once. */
    private static void add(Map<String, List<Destination>> index, String name, Destination destination) {
        List<Destination> known = index.computeIfAbsent(name, any -> new ArrayList<>());
        if (known.stream().noneMatch(other -> other.channel().equals(destination.channel()))) {
            known.add(destination);
        }
    }
}
