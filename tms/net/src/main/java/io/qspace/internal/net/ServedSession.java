package io.qspace.internal.net;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The session behind one connection, and the numbers by which the client knows its readers. Thread-safe. */
final class ServedSession {
    private final Path directory;
    private final Sessions sessions;
    private final AtomicBoolean asked = new AtomicBoolean();
    private final Map<Long, QueueReader> readers = new ConcurrentHashMap<>();
    private final AtomicLong lastReader = new AtomicLong();
    private volatile @Nullable SpaceSession session;

    ServedSession(Path directory, Sessions sessions) {
        this.directory = directory;
        this.sessions = sessions;
    }

    SpaceIdentity open(String wanted, String principal, boolean autoCreate) {
        if (asked.getAndSet(true)) {
            throw new IllegalArgumentException("a connection opens one session");
        }
        if (!isOurDirectory(wanted)) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE, "This socket serves the space in %s, not %s".formatted(directory, wanted));
        }
        SpaceSession opened = sessions.open(Caller.local(principal), autoCreate);
        session = opened;
        return opened.identity();
    }

    boolean isOpened() {
        return session != null;
    }

    SpaceSession session() {
        SpaceSession opened = session;
        if (opened == null) {
            throw new IllegalArgumentException("a call came before the session was open");
        }
        return opened;
    }

    long openReader(String queue, Match match, Access access) {
        QueueReader reader = session().openReader(queue, match, access);
        long number = lastReader.incrementAndGet();
        readers.put(number, reader);
        return number;
    }

    QueueReader reader(long number) {
        QueueReader reader = readers.get(number);
        if (reader == null) {
            throw new QSpaceException(Reason.CLOSED, "The reader is closed; open another");
        }
        return reader;
    }

    void closeReader(long number) {
        QueueReader reader = readers.remove(number);
        if (reader != null) {
            reader.close();
        }
    }

    void reset() {
        List.copyOf(readers.keySet()).forEach(this::closeReader);
        session().reset();
    }

    void close() {
        if (isOpened()) {
            session().close();
        }
    }

    @Override
    public String toString() {
        return "the space in " + directory;
    }

    /** A copy of a running space has the original's ids and names the original's socket, so only this tells them apart. */
    private boolean isOurDirectory(String wanted) {
        try {
            return Files.isSameFile(directory, Path.of(wanted));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }
}
