package io.qspace.internal.server.trigger;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Attachment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads initiation queues and the threshold event queue, and starts programs.
 *
 * <p>While the space has an owner, the monitor keeps its queues open there. It never becomes the owner, which would shut
 * out the application, and never keeps a stopped space, which would shut out the programs that it starts. It visits
 * instead, after anyone else has used the space: opening an initiation queue makes the triggers that are due.
 */
public final class TriggerMonitor {
    /** MQ's MQFB_APPL_CANNOT_BE_STARTED. */
    private static final int CANNOT_BE_STARTED = 265;

    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** Waiting does not mend these. */
    private static final Set<Reason> LASTING = Set.of(
            Reason.UNKNOWN_QUEUE,
            Reason.INVALID_NAME,
            Reason.INVALID_URL,
            Reason.WRONG_OBJECT_TYPE,
            Reason.UNSUPPORTED_FORMAT,
            Reason.INTERRUPTED);

    private final Attachment space;
    private final List<String> queues;
    private final Launches launches;
    private final Programs programs;
    private final Consumer<String> log;
    private String state = "";

    /** The last visit left something undone until a program ends. */
    private boolean deferred;

    public TriggerMonitor(SpaceUrl url, List<String> queues, int maxRunning, Consumer<String> log) {
        this.space = new Attachment(url);
        this.queues = queues;
        this.launches = new Launches(space, url);
        this.programs = new Programs(maxRunning, log);
        this.log = log;
    }

    /** Runs until it is interrupted. A space that cannot be opened at first is an error; later, it is waited for. */
    public void run() throws InterruptedException {
        try (space) {
            space.session();
            while (true) {
                try {
                    attend();
                    awaitUse();
                } catch (QSpaceException e) {
                    if (LASTING.contains(e.reason())) {
                        throw e;
                    }
                    space.close();
                    report("Waiting for the space: " + e.getMessage());
                    Thread.sleep(RETRY.toMillis());
                    programs.reap();
                }
            }
        }
    }

    /** Returns when a visit to a stopped space is over, or a running one has gone. */
    private void attend() throws InterruptedException {
        SpaceSession session = space.session();
        Map<String, QueueReader> readers = new LinkedHashMap<>();
        queues.forEach(queue -> readers.put(queue, session.openReader(queue, Match.any())));
        boolean stopped = space.isStopped();
        deferred = false;
        while (session.isUsable()) {
            programs.reap();
            boolean found = false;
            for (Map.Entry<String, QueueReader> each : readers.entrySet()) {
                // A trigger left on a stopped space would be lost, being non-persistent. An event can wait.
                boolean mustTake = stopped && !each.getKey().equals(BuiltIns.THRESHOLD_EVENT_QUEUE);
                found |= (mustTake || programs.hasRoom()) && serve(session, each.getKey(), each.getValue());
            }
            report("Watching %s in space %s, which is %s"
                    .formatted(
                            String.join(" and ", queues), session.identity().name(), stopped ? "stopped" : "running"));
            if (stopped && !found) {
                deferred |= !programs.hasRoom();
                return;
            } else if (!found) {
                Thread.sleep(POLL.toMillis());
            }
        }
    }

    private void awaitUse() throws InterruptedException {
        do {
            space.giveWay();
        } while (!(programs.reap() && deferred) && space.isStopped() && !space.wasUsedMeanwhile());
    }

    /** The message goes only after its program has started, so a crash between the two starts it again. */
    private boolean serve(SpaceSession session, String queue, QueueReader reader) {
        Optional<QueueReader.Claim> claim = reader.claim(Duration.ZERO);
        if (claim.isEmpty()) {
            return false;
        }
        try {
            Optional<Launch> launch = launches.of(queue, claim.get().delivery());
            if (launch.isPresent()) {
                start(launch.get());
            }
            reader.accept(Scope.AUTO_COMMIT);
        } catch (CannotStart e) {
            String cause = String.valueOf(e.getMessage());
            session.begin();
            reader.accept(Scope.LOCAL);
            reader.reject(Envelope.text(cause).feedback(CANNOT_BE_STARTED));
            session.rollback();
            log.accept("Message %s of %s is a dead letter, with reason %d. %s"
                    .formatted(claim.get().delivery().id(), queue, CANNOT_BE_STARTED, cause));
        }
        return true;
    }

    /** Every visit makes the triggers anew, since a program cannot keep its queue open between turns at the space. */
    private void start(Launch launch) throws CannotStart {
        if (space.isStopped() && launch.repeatable() && (programs.isRunning(launch) || !programs.hasRoom())) {
            deferred = true;
        } else {
            programs.start(launch);
        }
    }

    private void report(String news) {
        if (!news.equals(state)) {
            log.accept(news);
        }
        state = news;
    }
}
