package io.qspace.internal.cluster;

import io.qspace.internal.model.Definition;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out whom a change of membership concerns. Every member tells the full repositories of itself; a full repository
 * tells each member of the profiles that it follows.
 */
final class Mail {
    private final Membership before;
    private final Membership after;
    private final List<Profile> changed;
    private final List<Letter> letters = new ArrayList<>();

    record Letter(Profile to, Profile about) {}

    private Mail(Membership before, Membership after) {
        this.before = before;
        this.after = after;
        this.changed = after.others().values().stream()
                .filter(profile -> !profile.equals(earlier(profile)))
                .toList();
    }

    /**
     * Returns the letters in the order in which they must arrive.
     *
     * @param announced the members that have sent their own profile
     */
    static List<Letter> between(Membership before, Membership after, Set<String> announced) {
        Mail mail = new Mail(before, after);
        after.peers().forEach(peer -> mail.inform(peer, announced.contains(peer.space())));
        return mail.letters;
    }

    private void inform(Profile peer, boolean announced) {
        Profile was = earlier(peer);
        boolean full = after.self().offer().full();
        boolean afresh = was == null
                || !was.hasEpochOf(peer)
                || hasLostAReceiver(was, peer)
                || !before.self().hasEpochOf(after.self());
        boolean oneIsFull = full || before.self().offer().full() || peer.offer().full();
        if (oneIsFull && (afresh || !before.self().equals(after.self()))) {
            letters.add(new Letter(peer, after.self()));
        }
        if (!full) {
            return;
        }
        boolean asks = afresh || !peer.equals(was);
        for (Profile other : asks ? after.others().values() : changed) {
            if (!other.space().equals(peer.space()) && isNews(other, peer, afresh ? null : was)) {
                letters.add(new Letter(peer, other));
            }
        }
        if (asks || announced) {
            // Last, since it says that the answer is complete.
            letters.add(new Letter(peer, peer));
        }
    }

    /** The peer has been told of all that it followed as it {@code was}; of nothing, if that is null. */
    private boolean isNews(Profile other, Profile peer, @Nullable Profile was) {
        Profile old = earlier(other);
        if (was == null || old == null || !was.follows(old)) {
            return peer.follows(other);
        }
        return !other.equals(old) && (peer.offer().full() || !onlyWantsOther(old, other));
    }

    /** What others want is of use only to a full repository. */
    private static boolean onlyWantsOther(Profile old, Profile later) {
        return later.hasEpochOf(old)
                && later.offer().equals(old.offer())
                && !later.wants().equals(old.wants());
    }

    /** The letters that waited for that channel have gone with it. */
    private static boolean hasLostAReceiver(Profile was, Profile peer) {
        return !namesOfReceivers(peer).containsAll(namesOfReceivers(was));
    }

    private static List<String> namesOfReceivers(Profile profile) {
        return profile.offer().receivers().stream().map(Definition::name).toList();
    }

    private @Nullable Profile earlier(Profile profile) {
        return before.others().get(profile.space());
    }
}
