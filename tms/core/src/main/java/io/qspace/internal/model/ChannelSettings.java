package io.qspace.internal.model;

import static io.qspace.internal.model.ChannelAttributes.BATCHINT;
import static io.qspace.internal.model.ChannelAttributes.BATCHLIM;
import static io.qspace.internal.model.ChannelAttributes.BATCHSZ;
import static io.qspace.internal.model.ChannelAttributes.CONNAME;
import static io.qspace.internal.model.ChannelAttributes.DISCINT;
import static io.qspace.internal.model.ChannelAttributes.HBINT;
import static io.qspace.internal.model.ChannelAttributes.LONGRTY;
import static io.qspace.internal.model.ChannelAttributes.LONGTMR;
import static io.qspace.internal.model.ChannelAttributes.MAXMSGL;
import static io.qspace.internal.model.ChannelAttributes.MRRTY;
import static io.qspace.internal.model.ChannelAttributes.MRTMR;
import static io.qspace.internal.model.ChannelAttributes.NPMSPEED;
import static io.qspace.internal.model.ChannelAttributes.PASSWORD;
import static io.qspace.internal.model.ChannelAttributes.SHORTRTY;
import static io.qspace.internal.model.ChannelAttributes.SHORTTMR;
import static io.qspace.internal.model.ChannelAttributes.TRPTYPE;
import static io.qspace.internal.model.ChannelAttributes.USEDLQ;
import static io.qspace.internal.model.ChannelAttributes.USERID;
import static io.qspace.internal.model.ChannelAttributes.XMITQ;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** A message channel's definition, read in the units that its agent works in. */
public record ChannelSettings(ChannelType type, Definition definition) {
    public static final String CLUSTER_QUEUE = "SYSTEM.CLUSTER.TRANSMIT.QUEUE";
    public static final String INITIATION_QUEUE = "SYSTEM.CHANNEL.INITQ";

    /** The template of the senders that a cluster makes. */
    public static final String CLUSTER_SENDER = "SYSTEM.DEF.CLUSSDR";

    /** A batch travels as one frame, which must also have room for the largest message alone. */
    private static final long LARGEST_BATCH_BYTES = 32 << 20;

    /** Returns nothing for any other object, such as a server connection. */
    public static Optional<ChannelSettings> of(Definition definition) {
        return definition.kind() == ObjectKind.CHANNEL
                ? ChannelType.named(definition.attributes().getOrDefault("CHLTYPE", ""))
                        .map(type -> new ChannelSettings(type, definition))
                : Optional.empty();
    }

    /** Returns why no channel could work as a definition says, if it names an exit. */
    public static Optional<String> exitIn(Definition definition) {
        return Stream.of("MSGEXIT", "SENDEXIT", "RCVEXIT", "MREXIT")
                .filter(exit -> !definition.attributes().getOrDefault(exit, "").isEmpty())
                .findFirst()
                .map(exit -> "QSpace cannot call a channel exit; remove " + exit);
    }

    public String name() {
        return definition.name();
    }

    /** Throws unless the channel can do all that its definition says. */
    public void requireWorkable() {
        exitIn(definition).ifPresent(cause -> {
            throw unworkable(cause);
        });
        if (!definition.get(TRPTYPE).equals("TCP")) {
            throw unworkable("QSpace has no transport but TCP; give it TRPTYPE(TCP)");
        }
        if (definition.attributes().getOrDefault("PUTAUT", "DEF").equals("CTX")) {
            throw unworkable("rights are those of the channel's user, never of a message's sender; remove PUTAUT");
        }
        if (type.sends() && transmissionQueue().isEmpty()) {
            throw unworkable("it names no transmission queue; give it an XMITQ");
        }
    }

    /** Throws unless this end can open a connection. */
    public void requireDialable() {
        requireWorkable();
        if (!type.dials()) {
            throw unworkable("a " + type + " channel waits to be called; use the command at its other end");
        }
        if (addresses().isEmpty()) {
            throw unworkable("it has no address to call; give it a CONNAME");
        }
    }

    /** Tells whether starting this end opens a connection. Otherwise it only lets the other end call. */
    public boolean callsWhenStarted() {
        return type.dials() && !(type == ChannelType.SVR && addresses().isEmpty());
    }

    /** Returns the CONNAME. */
    public String addresses() {
        return definition.get(CONNAME).strip();
    }

    public String user() {
        return definition.get(USERID);
    }

    public Optional<String> password() {
        return Optional.of(definition.get(PASSWORD)).filter(password -> !password.isEmpty());
    }

    public String transmissionQueue() {
        String named = type.sends() ? definition.get(XMITQ) : "";
        return named.isEmpty() && type == ChannelType.CLUSSDR ? CLUSTER_QUEUE : named;
    }

    public int batchMessages() {
        return (int) Math.max(1, definition.get(BATCHSZ));
    }

    public long batchBytes() {
        long bytes = definition.get(BATCHLIM) * 1024;
        return bytes == 0 ? LARGEST_BATCH_BYTES : Math.min(bytes, LARGEST_BATCH_BYTES);
    }

    public Duration batchInterval() {
        return Duration.ofMillis(definition.get(BATCHINT));
    }

    public long messageBytes() {
        long bytes = definition.get(MAXMSGL);
        return bytes == 0 ? QueueAttributes.LARGEST_BODY_BYTES : bytes;
    }

    /** Zero for none. */
    public Duration heartbeat() {
        return Duration.ofSeconds(definition.get(HBINT));
    }

    /** Returns how long the channel may be idle before it disconnects; zero for ever. */
    public Duration idleLimit() {
        return Duration.ofSeconds(definition.get(DISCINT));
    }

    /** Returns the wait before a retry, counted from 1, or nothing if there are not so many. */
    public Optional<Duration> retryDelay(long retry) {
        long quick = definition.get(SHORTRTY);
        return retry > quick + definition.get(LONGRTY)
                ? Optional.empty()
                : Optional.of(Duration.ofSeconds(definition.get(retry <= quick ? SHORTTMR : LONGTMR)));
    }

    public long messageRetries() {
        return definition.get(MRRTY);
    }

    public Duration messageRetryDelay() {
        return Duration.ofMillis(definition.get(MRTMR));
    }

    /** Tells whether non-persistent messages may travel without a wait for the disk, and be lost with the link. */
    public boolean isFast() {
        return definition.get(NPMSPEED).equals("FAST");
    }

    public boolean usesDeadLetters() {
        return definition.get(USEDLQ);
    }

    private QSpaceException unworkable(String cause) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, "Channel " + name() + " cannot run: " + cause);
    }
}
