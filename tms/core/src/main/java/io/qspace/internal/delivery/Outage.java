package io.qspace.internal.delivery;

import io.qspace.api.MessageId;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * Tells a consumer that is down from messages that are poison, and times the probes while it is down. No I/O; its
 * monitor guards its state.
 *
 * <p>An outage begins when several different messages have failed with no success in between, and ends with the first
 * success. It explains its failures, so none is held against a message. For a while afterwards one failure is enough to
 * bring it back, since a database that has just returned may well go again.
 *
 * <p>A message that failed with no outage to explain it is probably poison, and no longer counts toward one.
 */
final class Outage {
    static final int THRESHOLD = 5;

    /** Few, because an outage that only these run into goes unnoticed, and parks them. */
    static final int MAX_SUSPECTS = 16;

    static final Duration PROBATION = Duration.ofMinutes(1);

    private final Pace pace;
    private final LongSupplier nanoClock;

    private final Set<MessageId> sinceLastSuccess = new HashSet<>();
    private final Set<MessageId> suspects = new LinkedHashSet<>();
    private boolean on;
    private long probationEndsAt;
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
        this.probationEndsAt = nanoClock.getAsLong();
    }

    synchronized boolean isOn() {
        return on;
    }

    /** Notes a failed delivery, and tells whether it began an outage. */
    synchronized boolean failed(MessageId message) {
        lastFailureAt = nanoClock.getAsLong();
        if (suspects.contains(message)) {
            return false;
        }
        if (sinceLastSuccess.size() < THRESHOLD) {
            sinceLastSuccess.add(message);
        }
        boolean onProbation = lastFailureAt - probationEndsAt < 0;
        if (on || (sinceLastSuccess.size() < THRESHOLD && !onProbation)) {
            return false;
        }
        on = true;
        beganAt = lastFailureAt;
        lastProbeAt = lastFailureAt;
        probes = 0;
        return true;
    }

    /** Notes a delivery that was accepted or rejected, and tells whether it ended an outage. */
    synchronized boolean succeeded() {
        boolean wasOn = on;
        if (!wasOn) {
            sinceLastSuccess.forEach(this::suspect);
        } else if (sinceLastSuccess.size() == THRESHOLD) {
            // A brief relapse does not renew it, or a trickle of poison would keep it up for good.
            probationEndsAt = nanoClock.getAsLong() + PROBATION.toNanos();
        }
        on = false;
        sinceLastSuccess.clear();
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

    private void suspect(MessageId message) {
        suspects.add(message);
        if (suspects.size() > MAX_SUSPECTS) {
            suspects.remove(suspects.iterator().next());
        }
    }
}
