package io.qspace.internal.mqsc;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.thread.Daemons;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs the MQSC that arrives on the command queue, as its sender, and replies. Its one thread waits in a reader, so it
 * costs an idle space nothing.
 *
 * <p>A command is no part of the transaction that dequeues its request. So the attempt is logged before the command is,
 * and a request that comes back after a crash is answered with a warning and never run again.
 */
public final class CommandServer implements Closeable {
    /** The property of a reply that holds runmqsc's exit code. */
    static final String EXIT_CODE = "ExitCode";

    private static final System.Logger LOG = System.getLogger(CommandServer.class.getName());
    private static final long PAUSE_SECONDS = 2;
    private static final String INTERRUPTED = "This request was interrupted and is not run again. "
            + "Some or all of its commands may have been run; see with DISPLAY, or in the audit trail.";

    private final Function<Caller, SpaceSession> sessions;
    private final SpaceSession session;
    private final Thread thread;
    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile @Nullable QueueReader waiting;

    private CommandServer(Function<Caller, SpaceSession> sessions) {
        this.sessions = sessions;
        this.session = sessions.apply(Caller.ofSpace("command server"));
        this.thread = Daemons.create("qspace-commands-" + session.identity().name(), this::serve);
    }

    /** Starts to serve a space, given the way to open a session for a caller. Those must not keep it open. */
    public static CommandServer start(Function<Caller, SpaceSession> sessions) {
        CommandServer server = new CommandServer(sessions);
        server.thread.start();
        return server;
    }

    /** Waits for the line in progress, if there is one. The rest of its script is not run, and the reply says so. */
    @Override
    public void close() {
        closing.countDown();
        QueueReader reader = waiting;
        if (reader != null) {
            reader.close();
        }
        Daemons.join(thread);
    }

    private boolean isOpen() {
        return closing.getCount() > 0 && session.isUsable();
    }

    private void serve() {
        try (session) {
            String lastTrouble = "";
            while (isOpen()) {
                try {
                    readRequests();
                } catch (RuntimeException e) {
                    if (isOpen() && !e.toString().equals(lastTrouble)) {
                        LOG.log(WARNING, "The commands on " + BuiltIns.COMMAND_QUEUE + " have to wait: " + e);
                    }
                    lastTrouble = e.toString();
                    recover();
                }
            }
        }
    }

    private void readRequests() {
        try (QueueReader reader = session.openReader(BuiltIns.COMMAND_QUEUE, Match.any())) {
            waiting = reader;
            while (isOpen()) {
                Optional<QueueReader.Claim> claim = reader.claim(QueueReader.FOREVER);
                if (claim.isPresent()) {
                    session.begin();
                    reader.accept(Scope.LOCAL);
                    reader.attempt(false);
                    handle(claim.get().delivery());
                    session.commit();
                }
            }
        }
    }

    private void recover() {
        try {
            if (isOpen()) {
                session.reset();
                closing.await(PAUSE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException | QSpaceException e) {
            // Only close() or the failure of the space ends this thread, and the loop looks for both.
        }
    }

    private void handle(Delivery request) {
        Report report = request.deliveryCount() > 1 ? notRun(INTERRUPTED) : run(request);
        Optional<String> replyQueue = request.envelope().replyTo();
        if (report.exitCode() != Counts.ALL_DONE && (replyQueue.isEmpty() || request.deliveryCount() > 1)) {
            LOG.log(
                    WARNING,
                    "Request %s on %s failed: %s"
                            .formatted(request.id(), BuiltIns.COMMAND_QUEUE, String.join(" ", report.problems())));
        }
        replyQueue.ifPresent(queue -> reply(request, queue, report));
    }

    private Report run(Delivery request) {
        int type = request.envelope().messageType();
        if (type == MessageTypes.REPLY || type == MessageTypes.REPORT) {
            // A reply echoes its commands, and a report may hold them.
            return notRun("A reply or report is no command, and is not run.");
        }
        if (request.failure().isPresent()) {
            // It may have been refused because nobody could vouch for its sender, and replayed with other dead letters.
            return notRun("The request has been a dead letter, and is not run; send it again if it is still wanted.");
        }
        try (SpaceSession asSender = sessions.apply(Caller.onBehalfOf(request.sender()))) {
            ScriptText script = request.envelope().isText()
                    ? ScriptText.of(request.text())
                    : ScriptText.of(new ByteArrayInputStream(request.bytes()));
            return Report.of(script, asSender, this::isOpen);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.NOT_AUTHORIZED) {
                throw e;
            }
            return notRun("The request is not run. " + e.getMessage());
        }
    }

    private static Report notRun(String problem) {
        return new Report(problem + "\n", Counts.NOT_RUN, List.of(problem));
    }

    private void reply(Delivery request, String queue, Report report) {
        Envelope answer = Envelope.text(report.text()).property(EXIT_CODE, report.exitCode());
        Envelope reply =
                Replies.answering(request, request.envelope().isPersistent() ? answer : answer.nonPersistent());
        session.putOrPark(queue, reply, Scope.LOCAL);
    }
}
