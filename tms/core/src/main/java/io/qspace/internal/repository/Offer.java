package io.qspace.internal.repository;

import static java.util.stream.Collectors.toMap;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a space brings to one cluster.
 *
 * @param full it keeps a full repository
 * @param receivers the channels by which it is reached; a space with none has left
 */
public record Offer(boolean full, boolean suspended, List<Definition> receivers, List<Definition> queues) {
    public static final Offer NOTHING = new Offer(false, false, List.of(), List.of());

    /** Other members make their senders from these, so nothing secret or of local meaning is among them. */
    public static final Set<String> OF_RECEIVER = Set.of(
            "BATCHINT",
            "BATCHLIM",
            "BATCHSZ",
            "CLWLPRTY",
            "CLWLRANK",
            "CLWLWGHT",
            "CONNAME",
            "DESCR",
            "DISCINT",
            "HBINT",
            "LONGRTY",
            "LONGTMR",
            "MAXMSGL",
            "NETPRTY",
            "NPMSPEED",
            "SEQWRAP",
            "SHORTRTY",
            "SHORTTMR",
            "SSLCIPH",
            "SSLPEER",
            "USEDLQ");

    public static final Set<String> OF_QUEUE =
            Set.of("CLWLPRTY", "CLWLRANK", "CLWLUSEQ", "DEFBIND", "DEFPRTY", "DEFPSIST", "DESCR", "PUT", "RNAME");

    public Offer {
        receivers = receivers.stream().map(Offer::published).toList();
        queues = queues.stream().map(Offer::published).toList();
    }

    public boolean isPresent() {
        return !receivers.isEmpty();
    }

    /** Returns an object with only those attributes that other members are told. */
    public static Definition published(Definition object) {
        Set<String> told = object.kind() == ObjectKind.CHANNEL ? OF_RECEIVER : OF_QUEUE;
        return new Definition(
                object.kind(),
                object.name(),
                object.attributes().entrySet().stream()
                        .filter(attribute -> told.contains(attribute.getKey()))
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
