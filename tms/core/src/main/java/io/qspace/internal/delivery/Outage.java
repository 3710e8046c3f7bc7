package io.qspace.internal.delivery;

import io.qspace.api.MessageId;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Tells a consumer that is down from messages that are poison, and times the probes while it is down. No I/O; its
 * monitor guards its state.
 *
 * <p>An outage begins when several different messages have failed with no success in between, and ends with the first
 * success. A message that fails again after a success is probably poison, so it no longer counts toward an outage.
 */
final class Outage {
    static final int THRESHOLD = 5;

    private static final int REMEMBERED = 1024;

    private final Pace pace;
    private final LongSupplier nanoClock;

    private final Set<MessageId> sinceLastSuccess = new HashSet<>();
    private final Set<MessageId> beforeLastSuccess = new LinkedHashSet<>();
    private long beganAt;
    private long lastProbeAt;
    private long lastFailureAt;
    private long probes;

    /**
     * Leave to try one message.
     *
     * @param number counts from 0 within the outage
     * @param mayUseLastAttempt whether the message may be one that another failure sends to the error queue
     */
    record Probe(long number, boolean mayUseLastAttempt) {}

    Outage(Pace pace, LongSupplier nanoClock) {
        this.pace = pace;
        this.nanoClock = nanoClock;
    }

    synchronized boolean isOn() {
        return sinceLastSuccess.size() >= THRESHOLD;
    }

    /** Notes a failed delivery, and tells whether it began an outage. */
    synchronized boolean failed(MessageId message) {
        boolean wasOn = isOn();
        lastFailureAt = nanoClock.getAsLong();
        if (sinceLastSuccess.size() < REMEMBERED && !beforeLastSuccess.contains(message)) {
            sinceLastSuccess.add(message);
        }
        if (wasOn || !isOn()) {
            return false;
        }
        beganAt = lastFailureAt;
        lastProbeAt = lastFailureAt;
        probes = 0;
        return true;
    }

    /** Notes a delivery that was accepted or rejected, and tells whether it ended an outage. */
    synchronized boolean succeeded() {
        boolean wasOn = isOn();
        beforeLastSuccess.addAll(sinceLastSuccess);
        sinceLastSuccess.clear();
        for (Iterator<MessageId> oldest = beforeLastSuccess.iterator(); beforeLastSuccess.size() > REMEMBERED; ) {
            oldest.next();
            oldest.remove();
        }
        return wasOn;
    }

    synchronized Duration untilNextProbe() {
        Duration left = pace.probe().after(probes).minusNanos(nanoClock.getAsLong() - lastProbeAt);
        return left.isNegative() ? Duration.ZERO : left;
    }

    /**
     * Starts a probe. Last attempts must be used now and then, or a loop whose messages had no others left would never
     * resume; but only once the outage has doubled in age since the last failure, up to a bound.
     */
    synchronized Probe nextProbe() {
        lastProbeAt = nanoClock.getAsLong();
        long spacing = Math.min(lastFailureAt - beganAt, pace.lastAttemptProbe().toNanos());
        return new Probe(probes++, lastProbeAt - lastFailureAt >= spacing);
    }
}
