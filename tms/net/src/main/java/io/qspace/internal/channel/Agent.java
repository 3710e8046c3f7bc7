package io.qspace.internal.channel;

import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.thread.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The thread of a channel's end that dials or sends. It does its errand, and tries again as the channel's settings say. */
final class Agent {
    private static final System.Logger LOG = System.getLogger(Agent.class.getName());
    /** Keeps SHORTTMR(0) from spinning. */
    private static final Duration SHORTEST_RETRY = Duration.ofMillis(100);

    final Halt halt = new Halt();
    private final Channel channel;
    private final Meter meter;
    private final Errand errand;
    private final Thread thread;

    /** One connection's work, from start to end. */
    interface Errand {
        void run(ChannelSettings settings, Halt halt) throws IOException;

        /** Tells whether a failure is for this end to retry. Otherwise the peer, which called, will. */
        default boolean retries() {
            return true;
        }

        /** Lets go of the peer, whether or not the errand was ever run. */
        default void abandon() {}
    }

    Agent(Channel channel, Meter meter, Errand errand) {
        this.channel = channel;
        this.meter = meter;
        this.errand = errand;
        this.thread = Daemons.create("qspace-channel-" + channel.name, this::run);
    }

    void start() {
        thread.start();
    }

    boolean retries() {
        return errand.retries();
    }

    /** Waits for a halted agent's end, but not for long. */
    void await(Duration most) {
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, most.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void join() {
        Daemons.join(thread);
    }

    private void run() {
        try {
            boolean again = true;
            while (again && !halt.isAsked()) {
                again = attempt();
            }
        } catch (QSpaceException e) {
            // The channel has been deleted, or the space has stopped.
            meter.failed(String.valueOf(e.getMessage()));
        } finally {
            errand.abandon();
            channel.ended(this);
        }
    }

    /** Tells whether there is to be another. */
    private boolean attempt() {
        ChannelSettings settings = channel.settings();
        try {
            channel.alone(() -> errand.run(settings, halt));
            meter.enter(State.INACTIVE);
            return !halt.isAsked() && channel.isWantedAgain(this);
        } catch (IOException | RuntimeException e) {
            if (halt.isAsked()) {
                return false;
            }
            boolean wasWorking = meter.failures() == 0 && meter.isConnected();
            meter.failed(describe(e, settings));
            return errand.retries() && channel.isUsable() && awaitRetry(settings, wasWorking);
        }
    }

    /** A link that has just been lost is tried again at once. */
    private boolean awaitRetry(ChannelSettings settings, boolean atOnce) {
        Optional<Duration> delay = settings.retryDelay(meter.failures())
                .map(usual -> atOnce || usual.compareTo(SHORTEST_RETRY) < 0 ? SHORTEST_RETRY : usual);
        if (delay.isEmpty()) {
            LOG.log(ERROR, "Channel " + channel.name + " has used up its retries; mend the cause, and start it");
            channel.giveUp(this);
            return false;
        }
        meter.retryingIn(delay.get());
        halt.pause(delay.get());
        return true;
    }

    private String describe(Exception failure, ChannelSettings settings) {
        if (failure instanceof QSpaceException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof IOException lost) {
            return errand.retries()
                    ? Dialer.unreachable(settings, lost)
                    : "Lost the link: " + lost.getMessage() + ". The requester will call again if it is started";
        }
        LOG.log(ERROR, "Channel " + channel.name + " has met an unforeseen fault", failure);
        return "An unforeseen fault, which the server's log describes: " + failure;
    }
}
