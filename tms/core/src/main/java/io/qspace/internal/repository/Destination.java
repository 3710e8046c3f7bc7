package io.qspace.internal.repository;

import static io.qspace.internal.model.ClusterAttributes.CLWLPRTY;
import static io.qspace.internal.model.ClusterAttributes.CLWLRANK;
import static io.qspace.internal.model.ClusterAttributes.CLWLUSEQ;
import static io.qspace.internal.model.ClusterAttributes.CLWLWGHT;
import static io.qspace.internal.model.ClusterAttributes.DEFBIND;
import static io.qspace.internal.model.ClusterAttributes.NETPRTY;
import static io.qspace.internal.model.QueueAttributes.PUT;

import io.qspace.internal.model.ClusterAttributes.Bind;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings.Defaults;

/** One instance of a queue and one way to it, with their attributes read once. */
record Destination(
        Way way,
        boolean isAnyQueue,
        boolean takesPuts,
        long rank,
        long priority,
        boolean wantsOwnPuts,
        Bind bind,
        Defaults defaults) {
    /** A member's receiver. The channel is empty if the member is this space. */
    record Way(
            String cluster,
            String space,
            String channel,
            boolean suspended,
            long rank,
            long netPriority,
            long priority,
            long weight) {
        static Way of(String cluster, Profile member, String channel, Definition receiver) {
            return new Way(
                    cluster,
                    member.space(),
                    channel,
                    member.offer().suspended(),
                    receiver.get(CLWLRANK),
                    receiver.get(NETPRTY),
                    receiver.get(CLWLPRTY),
                    receiver.get(CLWLWGHT));
        }
    }

    static Destination of(Way way, Definition queue) {
        return of(way, false, queue);
    }

    private static Destination of(Way way, boolean isAnyQueue, Definition queue) {
        return new Destination(
                way,
                isAnyQueue,
                queue.get(PUT),
                queue.get(CLWLRANK),
                queue.get(CLWLPRTY),
                !queue.get(CLWLUSEQ).equals("ANY"),
                queue.get(DEFBIND),
                Defaults.of(queue));
    }

    /** Stands for any queue of a member that a sender names. Nothing is known of that queue. */
    static Destination anyQueueAlong(Way way) {
        return of(way, true, Definition.of(ObjectKind.REMOTE_QUEUE, way.space()));
    }

    String channel() {
        return way.channel();
    }

    boolean isLocal() {
        return channel().isEmpty();
    }
}
