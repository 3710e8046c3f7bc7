package io.qspace.internal.port;

import java.util.List;
import java.util.stream.Stream;

/**
 * The transmission header: where a message on a transmission queue is going, and where it has been.
 *
 * @param space empty for whichever space is at the channel's other end
 * @param channel the cluster channel that is to carry it; empty for whichever channel serves its queue
 * @param cluster the cluster that chose its destination, if one did
 */
public record Transit(String space, String queue, List<Hop> hops, String channel, String cluster, Binding binding) {
    /** A space that sent the message on, and the address that it sent it toward. */
    public record Hop(String space, String destination) {}

    /** Whether a cluster may still choose another instance of the queue. */
    public enum Binding {
        FIXED,
        NOT_FIXED
    }

    public static Transit to(String space, String queue) {
        return new Transit(space, queue, List.of(), "", "", Binding.FIXED);
    }

    /** Returns the destination as an address. */
    public String destination() {
        return Address.ofQueue(space, queue).uri();
    }

    /** Returns the header of a message that has made these hops, and now leaves a space. */
    public Transit leaving(String here, List<Hop> earlier) {
        List<Hop> all = Stream.concat(earlier.stream(), Stream.of(new Hop(here, destination())))
                .toList();
        return new Transit(space, queue, all, channel, cluster, binding);
    }
}
