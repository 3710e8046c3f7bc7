package io.qspace.internal.cluster;

import static java.util.stream.Collectors.toSet;

import io.qspace.internal.model.Definition;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Profile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The rules by which a membership changes. It does no I/O, and {@link Mail} works out who is to be told. */
final class Revision {
    /** How many names that lead nowhere a partial repository goes on following. */
    static final int MOST_UNKNOWN_NAMES = 1000;

    private final Membership before;
    private final long now;
    private final Map<String, Profile> others;
    private final Set<String> answered;
    private final Set<String> wants;
    private final Set<String> announced = new HashSet<>();
    private final List<String> remarks = new ArrayList<>();
    private Profile self;
    private Offer offer;

    Revision(Membership before, long now) {
        this.before = before;
        this.now = now;
        this.others = new HashMap<>(before.others());
        this.answered = new HashSet<>(before.answered());
        this.wants = new HashSet<>(before.self().wants());
        this.self = before.self();
        this.offer = self.offer();
    }

    /** Returns the membership of a space that is about to join. */
    static Membership outside(String cluster, SpaceIdentity identity) {
        return new Membership(cluster, Profile.first(identity, Offer.NOTHING, 0), Map.of(), Set.of());
    }

    /** Takes in what the space now is and offers. */
    void offer(SpaceIdentity identity, Offer current) {
        if (current.isPresent() && !offer.isPresent()) {
            others.clear();
            wants.clear();
        }
        boolean afresh = current.isPresent() && (!offer.isPresent() || current.full() != offer.full());
        offer = current;
        if (afresh || !identity.equals(self.owner())) {
            beginEpoch(identity, self.epoch());
        }
    }

    /** Gives the space's profile a new version, from which those who follow it learn that it is running again. */
    void renew() {
        if (offer.isPresent()) {
            self = self.revised(self.offer(), self.wants(), now);
        }
    }

    void want(Collection<String> names) {
        wants.addAll(names);
    }

    /**
     * Takes in a profile that another space has sent.
     *
     * @param outbid the incarnations under this space's name that it has outbid already; this may add to them
     */
    void hear(String from, Profile heard, Set<UUID> outbid) {
        if (heard.space().equals(self.space())) {
            hearOfSelf(heard, outbid);
            return;
        }
        Profile known = others.get(heard.space());
        if (heard.space().equals(from)) {
            announced.add(from);
            if (known == null && !offer.full() && !heard.offer().full()) {
                remark(from, "takes this space for a full repository; point its CLUSSDR at one");
                return;
            }
        }
        if (known == null || heard.supersedes(known)) {
            others.put(heard.space(), heard);
            remarkOnSuccession(known, heard);
        } else if (known.removed() && heard.space().equals(from)) {
            remark(from, "was removed and is ignored; run REFRESH CLUSTER there to bring it back");
        }
    }

    /** A full repository keeps what it has: it may be the only one, and then no member would know to speak again. */
    void refresh(boolean repositoriesToo) {
        if (!offer.full()) {
            others.values().removeIf(other -> repositoriesToo || !other.offer().full());
            wants.clear();
        }
        beginEpoch(self.owner(), self.epoch());
    }

    void evict(String space) {
        others.computeIfPresent(space, (name, profile) -> profile.evicted());
    }

    Membership before() {
        return before;
    }

    Membership result() {
        if (offer.full()) {
            wants.clear();
        } else {
            forgetUnknownNames();
            // A profile that is held must not go stale.
            wants.addAll(others.keySet());
        }
        answered.retainAll(wants);
        if (!offer.equals(self.offer()) || !wants.equals(self.wants())) {
            self = self.revised(offer, wants, now);
        }
        return new Membership(before.cluster(), self, others, answered);
    }

    /** Returns the spaces that have sent their own profile, and so wait for an answer. */
    Set<String> announced() {
        return announced;
    }

    /** Returns what an operator should know. */
    List<String> remarks() {
        return remarks;
    }

    /** A full repository ends each answer with the asker's own profile. */
    private void hearOfSelf(Profile echo, Set<UUID> outbid) {
        if (echo.removed()) {
            return;
        }
        if (!echo.supersedes(self)) {
            if (echo.hasEpochOf(self)) {
                answered.addAll(echo.wants());
            }
        } else if (outbid.add(echo.owner().incarnation())) {
            remark(self.space(), "finds a later entry for itself, so it is an older copy; it takes that entry's place");
            beginEpoch(self.owner(), echo.epoch());
        } else {
            // To outbid it again would never end.
            remark(self.space(), "shares its name with another running space; stop one of the two");
        }
    }

    private void beginEpoch(SpaceIdentity identity, long after) {
        self = Profile.first(identity, offer, Math.max(after + 1, now));
        answered.clear();
    }

    private void forgetUnknownNames() {
        if (answered.size() > MOST_UNKNOWN_NAMES) {
            Set<String> unknown = new HashSet<>(answered);
            unknown.removeAll(others.keySet());
            unknown.removeAll(others.values().stream()
                    .flatMap(other -> other.offer().queues().stream())
                    .map(Definition::name)
                    .collect(toSet()));
            if (unknown.size() > MOST_UNKNOWN_NAMES) {
                wants.removeAll(unknown);
            }
        }
    }

    private void remarkOnSuccession(@Nullable Profile known, Profile heard) {
        if (known == null || known.owner().equals(heard.owner())) {
            return;
        }
        if (known.owner().id().equals(heard.owner().id())) {
            remark(
                    heard.space(),
                    "was restored; what it received since its backup is lost, and what it sent may come again");
        } else {
            remark(heard.space(), "was recreated; the messages that its predecessor held are lost");
        }
    }

    private void remark(String space, String text) {
        remarks.add("Member " + space + " of cluster " + before.cluster() + " " + text);
    }
}
