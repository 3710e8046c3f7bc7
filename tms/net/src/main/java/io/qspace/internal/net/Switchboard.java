package io.qspace.internal.net;

import io.qspace.internal.port.SpaceIdentity;
import java.io.Closeable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Where a space's listeners and attendants find each other, since either may outlive the other. Thread-safe. */
public final class Switchboard {
    private static final List<Offer> OFFERS = new CopyOnWriteArrayList<>();
    private static final List<Address> ADDRESSES = new CopyOnWriteArrayList<>();

    private record Offer(SpaceIdentity space, Dialect dialect) {}

    private record Address(SpaceIdentity space, Endpoint endpoint) {}

    private Switchboard() {}

    /** Answers a dialect on every connection to this space, until the result is closed. Conversations outlast that. */
    public static Closeable offer(SpaceIdentity space, Dialect dialect) {
        Offer offer = new Offer(space, dialect);
        OFFERS.add(0, offer);
        return () -> OFFERS.remove(offer);
    }

    /** Makes known that a space listens at an endpoint, until the result is closed. */
    public static Closeable list(SpaceIdentity space, Endpoint endpoint) {
        Address address = new Address(space, endpoint);
        ADDRESSES.add(address);
        return () -> ADDRESSES.remove(address);
    }

    /** Returns where a space listens, the oldest listener first. */
    public static List<Endpoint> endpointsOf(SpaceIdentity space) {
        return ADDRESSES.stream()
                .filter(address -> address.space().equals(space))
                .map(Address::endpoint)
                .toList();
    }

    static Optional<Dialect> dialectOf(SpaceIdentity space, String family) {
        return OFFERS.stream()
                .filter(offer -> offer.space().equals(space))
                .map(Offer::dialect)
                .filter(dialect -> dialect.family().getSimpleName().equals(family))
                .findFirst();
    }
}
