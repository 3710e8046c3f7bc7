package io.qspace.internal.net;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The session behind one lane, and the numbers by which the client knows its readers. Thread-safe. */
final class ServedSession {
    private static final Duration SHORTEST_HEARTBEAT = Duration.ofMillis(100);
    private static final Duration LONGEST_HEARTBEAT = Duration.ofDays(30);

    private final Function<Call.Open, Caller> door;
    private final Sessions sessions;
    private final Wire wire;
    private final AtomicBoolean asked = new AtomicBoolean();
    private final Map<Long, QueueReader> readers = new ConcurrentHashMap<>();
    private final Set<Long> selective = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastReader = new AtomicLong();
    private volatile @Nullable Visit visit;
    private volatile @Nullable UnitId lastUnit;
    private volatile boolean maySendAhead;

    ServedSession(Function<Call.Open, Caller> door, Sessions sessions, Wire wire) {
        this.door = door;
        this.sessions = sessions;
        this.wire = wire;
    }

    SpaceIdentity open(Call.Open open) {
        if (asked.getAndSet(true)) {
            throw new IllegalArgumentException("the session is open already");
        }
        wire.beatEvery(checked(open.heartbeat()));
        Caller caller = door.apply(open);
        SpaceSession opened = sessions.open(caller, open.autoCreate());
        visit = new Visit(caller, opened, open.peerSpace().isPresent(), wire);
        wire.acceptPayloadsOf(Frame.MAX_PAYLOAD);
        return opened.identity();
    }

    boolean isOpened() {
        return visit != null;
    }

    boolean isClient() {
        return isOpened() && visit().isClient();
    }

    UnitId entering(UnitId unit) {
        lastUnit = unit;
        return unit;
    }

    /** Tells whether the last transaction that the client began or joined is still to be finished. */
    boolean isInTransaction() {
        UnitId unit = lastUnit;
        try {
            return unit != null && session().outcome(unit) == Outcome.PENDING;
        } catch (QSpaceException e) {
            // A session or a space that has ended finishes nothing more.
            return false;
        }
    }

    SpaceSession session() {
        return visit().clientSession();
    }

    SendsAhead sendsAhead() {
        maySendAhead = true;
        return session().sendsAhead();
    }

    boolean takesPromptly(String queue, Envelope envelope) {
        try {
            return session().sendsAhead().isPrompt(queue, envelope);
        } catch (QSpaceException e) {
            // The send itself will be refused.
            return false;
        }
    }

    boolean maySendAhead() {
        return maySendAhead;
    }

    byte[] converse(String family, byte[] call) {
        return visit().converse(family, call);
    }

    long openReader(String queue, Match match, Access access) {
        QueueReader reader = session().openReader(queue, match, access);
        long number = lastReader.incrementAndGet();
        readers.put(number, reader);
        if (!match.equals(Match.any())) {
            selective.add(number);
        }
        return number;
    }

    QueueReader reader(long number) {
        QueueReader reader = readers.get(number);
        if (reader == null) {
            throw new QSpaceException(Reason.CLOSED, "The reader is closed; open another");
        }
        return reader;
    }

    /** Tells whether a reader may have to search a whole queue. */
    boolean isSelective(long number) {
        return selective.contains(number);
    }

    void closeReader(long number) {
        selective.remove(number);
        QueueReader reader = readers.remove(number);
        if (reader != null) {
            reader.close();
        }
    }

    void reset() {
        List.copyOf(readers.keySet()).forEach(this::closeReader);
        session().reset();
    }

    void close(boolean lost) {
        if (isOpened()) {
            visit().close(lost);
        }
    }

    private Visit visit() {
        Visit opened = visit;
        if (opened == null) {
            throw new IllegalArgumentException("a call came before the session was open");
        }
        return opened;
    }

    private static Duration checked(Duration heartbeat) {
        if (!heartbeat.isZero()
                && (heartbeat.compareTo(SHORTEST_HEARTBEAT) < 0 || heartbeat.compareTo(LONGEST_HEARTBEAT) > 0)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The heartbeat is " + heartbeat + "; give 100 ms to 30 days, or zero for none");
        }
        return heartbeat;
    }
}
