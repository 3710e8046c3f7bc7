package io.qspace.internal.cluster;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Declarations;
import io.qspace.internal.repository.Knowledge;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Profile;
import io.qspace.internal.repository.Repository;
import io.qspace.internal.repository.RepositoryQueue;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Keeps the repository. Each change is one local transaction, which takes the bulletins that caused it, stores the
 * result and posts the bulletins that follow from it; so a crash loses no news. Its monitor guards all its state.
 */
final class Keeper {
    private static final int BULLETINS_AT_ONCE = 200;

    private final SpaceSession session;
    private final SpaceIdentity identity;
    private final Knowledge knowledge;
    private final Senders senders;
    private final Remarks remarks;
    private final Post post;
    private final Set<UUID> outbid = new HashSet<>();
    private Repository repository;
    private Declarations declarations;
    private long reflected;

    Keeper(SpaceSession session, Knowledge knowledge, Senders senders, Remarks remarks) {
        this.session = session;
        this.identity = session.identity();
        this.knowledge = knowledge;
        this.senders = senders;
        this.remarks = remarks;
        this.post = new Post(session, remarks);
        this.reflected = knowledge.changes();
        this.declarations = new Declarations(session);
        this.repository = new Repository(RepositoryQueue.load(session).values(), declarations.space());
        // Senders wait for the first review, and make do with what was stored if that fails.
        knowledge.publish(repository, Set.of(), reflected);
        knowledge.definitionsChanged();
    }

    synchronized boolean followsListener() {
        return declarations.channels(ChannelType.CLUSRCVR).anyMatch(Locator::isIncomplete);
    }

    /** Runs a task if no sender serves a channel, and lets none begin to meanwhile. Tells whether it ran. */
    synchronized boolean ifGone(String channel, Runnable task) {
        boolean gone = senders.hasGivenUp(channel);
        if (gone) {
            task.run();
        }
        return gone;
    }

    /** Takes in the space's definitions and address, and its senders' questions. */
    synchronized void review() {
        revise(revisions -> {});
    }

    /** The first review of a run. */
    synchronized void report() {
        revise(revisions -> revisions.values().forEach(Revision::renew));
    }

    /** Takes in the bulletin that a reader has claimed, and those behind it. */
    synchronized void receive(QueueReader reader, Delivery claimed) {
        Set<String> speakers = new HashSet<>();
        Repository before = repository;
        revise(revisions -> {
            reader.accept(Scope.LOCAL);
            Optional<Delivery> next = Optional.of(claimed);
            for (int taken = 1; next.isPresent(); taken++) {
                post.open(next.get()).ifPresent(bulletin -> {
                    speakers.add(bulletin.from());
                    hear(bulletin, revisions);
                });
                next = taken < BULLETINS_AT_ONCE ? reader.get(Scope.LOCAL, Duration.ZERO) : Optional.empty();
            }
        });
        repository.links().forEach((channel, link) -> {
            if (!link.equals(before.links().get(channel))) {
                speakers.add(link.member().space());
            }
        });
        senders.hurryTo(speakers, repository);
    }

    /** Repeats this space's profiles to the full repositories, and to those that its senders take for one. */
    synchronized void announce() {
        Set<String> busy = session.dock().backlog(ChannelSettings.CLUSTER_QUEUE);
        inTransaction(() -> {
            for (Membership membership : repository.joined()) {
                senders.informantsOf(membership, repository, declarations).stream()
                        .filter(channel -> !busy.contains(channel))
                        .forEach(channel -> post.send(channel, membership.cluster(), membership.self()));
            }
            return repository;
        });
    }

    /** Starts afresh in a cluster, or in all for {@code *}. One that the space has left is forgotten. */
    synchronized void refresh(String cluster, boolean repositoriesToo) {
        review();
        List<Membership> chosen = cluster.equals("*") ? repository.memberships() : List.of(require(cluster));
        for (Membership membership : chosen) {
            if (repositoriesToo && membership.self().offer().full()) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "Space %s is a full repository of cluster %s, and cannot forget the others; leave out REPOS(YES)"
                                .formatted(identity.name(), membership.cluster()));
            }
        }
        revise(revisions ->
                chosen.forEach(membership -> revisions.computeIfPresent(membership.cluster(), (name, each) -> {
                    each.refresh(repositoriesToo);
                    return membership.isJoined() ? each : null;
                })));
    }

    /** Evicts the member that has this name or id. */
    synchronized void evict(String cluster, String member) {
        review();
        Membership membership = require(cluster);
        if (!membership.self().offer().full()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Space %s is no full repository of cluster %s; run the command on one"
                            .formatted(identity.name(), cluster));
        }
        Profile found = membership
                .peers()
                .filter(peer -> peer.space().equals(member)
                        || peer.owner().id().toString().equalsIgnoreCase(member))
                .findFirst()
                .orElseThrow(() -> new QSpaceException(
                        Reason.UNKNOWN_OBJECT,
                        "Cluster %s has no other member %s; see DISPLAY CLUSQMGR(*)".formatted(cluster, member)));
        revise(revisions ->
                Optional.ofNullable(revisions.get(cluster)).ifPresent(revision -> revision.evict(found.space())));
    }

    private void revise(Consumer<Map<String, Revision>> change) {
        Map<String, Revision> revisions = begin();
        repository = inTransaction(() -> {
            change.accept(revisions);
            List<Membership> results =
                    revisions.values().stream().map(Revision::result).toList();
            if (results.equals(repository.memberships()) && repository.reflects(declarations.space())) {
                tell(revisions, repository);
                return repository;
            }
            Repository revised = new Repository(results, declarations.space());
            RepositoryQueue.save(session, repository.memberships(), results);
            tell(revisions, revised);
            return revised;
        });
        revisions.values().forEach(revision -> revision.remarks().forEach(remarks::make));
        senders.provide(repository, declarations);
        Set<String> informants = new HashSet<>();
        repository.joined().forEach(each -> informants.addAll(senders.informantsOf(each, repository, declarations)));
        knowledge.publish(repository, informants, reflected);
    }

    /** Returns a revision of each membership, by cluster, that has taken in what this space offers and wants. */
    private Map<String, Revision> begin() {
        long changes = knowledge.changes();
        if (changes != reflected) {
            declarations = new Declarations(session);
            reflected = changes;
        }
        Map<String, Offer> offers = declarations.offers(receiver -> Locator.locate(receiver, identity, repository));
        long now = System.currentTimeMillis();
        Map<String, Revision> revisions = new TreeMap<>();
        repository.memberships().forEach(each -> revisions.put(each.cluster(), new Revision(each, now)));
        offers.keySet()
                .forEach(cluster ->
                        revisions.putIfAbsent(cluster, new Revision(Revision.outside(cluster, identity), now)));
        Set<String> questions = knowledge.questions();
        revisions.forEach((cluster, revision) -> {
            revision.offer(identity, offers.getOrDefault(cluster, Offer.NOTHING));
            revision.want(offers.containsKey(cluster) ? questions : Set.of());
        });
        return revisions;
    }

    private void hear(Bulletin bulletin, Map<String, Revision> revisions) {
        Revision revision = revisions.get(bulletin.cluster());
        if (revision != null) {
            revision.hear(bulletin.from(), bulletin.profile(), outbid);
        }
    }

    private void tell(Map<String, Revision> revisions, Repository revised) {
        for (Membership after : revised.memberships()) {
            Revision revision = Objects.requireNonNull(revisions.get(after.cluster()));
            for (Mail.Letter letter : Mail.between(revision.before(), after, revision.announced())) {
                // Always one channel, which keeps an answer in order, unless that is down.
                List<String> channels = revised.channelsTo(letter.to());
                channels.stream()
                        .filter(channel -> !knowledge.healthOf(channel).isDown())
                        .findFirst()
                        .or(() -> channels.stream().findFirst())
                        .ifPresent(channel -> post.send(channel, after.cluster(), letter.about()));
            }
            if (!after.self().equals(revision.before().self())) {
                senders.seedsOf(after, declarations)
                        .forEach(channel -> post.send(channel, after.cluster(), after.self()));
            }
        }
    }

    private Membership require(String cluster) {
        return repository.memberships().stream()
                .filter(membership -> membership.cluster().equals(cluster))
                .findFirst()
                .orElseThrow(() -> Repository.notIn(identity.name(), cluster));
    }

    private Repository inTransaction(Supplier<Repository> work) {
        session.begin();
        Repository result;
        try {
            result = work.get();
        } catch (RuntimeException e) {
            session.rollback();
            throw e;
        }
        session.commit();
        return result;
    }
}
