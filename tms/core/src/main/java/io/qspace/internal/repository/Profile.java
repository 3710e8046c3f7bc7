package io.qspace.internal.repository;

import io.qspace.internal.port.SpaceIdentity;
import java.util.Comparator;
import java.util.Set;

/**
 * A repository's entry: all that one space says of itself in one cluster. Only that space writes it, and a later one
 * replaces an earlier one whole, so repositories agree in whatever order they hear of them.
 *
 * <p>Both numbers follow the owner's clock, so a space that was recreated or restored outbids its former self.
 *
 * @param epoch rises when the owner starts afresh, and must be told everything again
 * @param version rises with each change
 * @param removed an operator has evicted the owner, which holds for the rest of the epoch
 * @param wants the queues and spaces of which the owner is to be kept informed
 */
public record Profile(SpaceIdentity owner, long epoch, long version, boolean removed, Offer offer, Set<String> wants) {
    private static final Comparator<Profile> AGE = Comparator.comparingLong(Profile::epoch)
            .thenComparing(profile -> profile.owner.incarnation())
            .thenComparing(Profile::removed)
            .thenComparingLong(Profile::version);

    public Profile {
        wants = Set.copyOf(wants);
    }

    public static Profile first(SpaceIdentity owner, Offer offer, long epoch) {
        return new Profile(owner, epoch, epoch, false, offer, Set.of());
    }

    public String space() {
        return owner.name();
    }

    public Profile revised(Offer newOffer, Set<String> newWants, long now) {
        return new Profile(owner, epoch, Math.max(version + 1, now), false, newOffer, newWants);
    }

    public Profile evicted() {
        return new Profile(owner, epoch, version, true, Offer.NOTHING, Set.of());
    }

    public boolean supersedes(Profile other) {
        return AGE.compare(this, other) > 0;
    }

    public boolean hasEpochOf(Profile other) {
        return epoch == other.epoch && owner.equals(other.owner);
    }

    /** Tells whether this profile's owner is to hear of another. */
    public boolean follows(Profile other) {
        return offer.full()
                || other.offer.full()
                || wants.contains(other.space())
                || other.offer.queues().stream().anyMatch(queue -> wants.contains(queue.name()));
    }
}
