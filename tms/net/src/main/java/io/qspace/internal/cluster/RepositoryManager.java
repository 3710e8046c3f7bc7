package io.qspace.internal.cluster;

import io.qspace.api.Match;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Chooser;
import io.qspace.internal.repository.Exits;
import io.qspace.internal.repository.Knowledge;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a space that is in a cluster. They are apart so that a slow exit or an unreachable seed delays no news:
 * one follows the space's definitions, one reads the command queue, one announces, and one reroutes.
 */
final class RepositoryManager implements AutoCloseable {
    /** How soon a receiver with no CONNAME follows its listener. */
    private static final Duration REVIEW_PAUSE = Duration.ofSeconds(1);

    private final SpaceSession session;
    private final SpaceSession reroutingSession;
    private final Knowledge knowledge;
    private final Keeper keeper;
    private final Exits exits;
    private final Remarks remarks;
    private final List<Shift> shifts = new CopyOnWriteArrayList<>();
    private volatile @Nullable QueueReader commands;
    private volatile boolean closed;

    RepositoryManager(Supplier<SpaceSession> sessions, Exits exits) {
        this.exits = exits;
        session = sessions.get();
        reroutingSession = sessions.get();
        String space = session.identity().name();
        remarks = new Remarks(space);
        knowledge = new Knowledge(Knowledge.USUAL_PATIENCE, () -> shifts.forEach(Shift::wake));
        Senders senders = new Senders(session, knowledge, remarks);
        keeper = new Keeper(session, knowledge, senders, remarks);
        Announcer announcer = new Announcer(keeper, senders, knowledge);
        Rerouter rerouter =
                new Rerouter(reroutingSession.dock(), knowledge, keeper, new Silences(reroutingSession.dock()));
        Map.<String, Supplier<Duration>>of(
                        "review",
                        this::review,
                        "commands",
                        this::read,
                        "announce",
                        announcer::look,
                        "reroute",
                        rerouter::look)
                .forEach((job, task) -> shifts.add(new Shift("qspace-cluster-" + job + "-" + space, task, this::note)));
    }

    /** Returns with the senders in place, so that the next command finds them. */
    void start() {
        session.dock().join(new Chooser(session.identity().name(), knowledge, exits));
        try {
            keeper.report();
        } catch (RuntimeException e) {
            note(e);
        }
        shifts.forEach(Shift::start);
    }

    Keeper keeper() {
        return keeper;
    }

    void definitionsChanged() {
        knowledge.definitionsChanged();
    }

    /** Name resolution goes on with what is known. */
    @Override
    public void close() {
        closed = true;
        knowledge.close();
        shifts.forEach(Shift::end);
        Optional.ofNullable(commands).ifPresent(QueueReader::close);
        // Which ends a long pass over a backlog.
        reroutingSession.close();
        shifts.forEach(Shift::join);
        session.close();
    }

    private void note(RuntimeException failure) {
        if (session.isUsable()) {
            remarks.make("The repository manager will try again after: " + failure);
        }
    }

    private Duration review() {
        keeper.review();
        return keeper.followsListener() ? REVIEW_PAUSE : Duration.ofDays(1);
    }

    private Duration read() {
        try (QueueReader reader = session.openReader(Bulletin.QUEUE, Match.any())) {
            commands = reader;
            while (!closed) {
                reader.claim(QueueReader.FOREVER).ifPresent(claim -> keeper.receive(reader, claim.delivery()));
            }
            return Duration.ZERO;
        }
    }
}
