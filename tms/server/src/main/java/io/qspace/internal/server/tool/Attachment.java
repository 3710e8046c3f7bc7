package io.qspace.internal.server.tool;

import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A long job's use of a space. A stopped space admits one tool at a time, and keeps a starting owner waiting; so the job
 * lets go of it whenever it would wait, and attaches again when it next needs to, by then perhaps to an owner. Not
 * thread-safe.
 */
public final class Attachment implements AutoCloseable {
    /** Longer than anyone who waits for a space's lock takes to notice that it is free. */
    private static final Duration GAP = Duration.ofMillis(120);

    private static final Duration SHORTEST_TURN = Duration.ofSeconds(2);
    private static final int TURN_PER_OPENING = 4;

    private final SpaceUrl url;
    private @Nullable SpaceSession session;
    private boolean stopped;
    private long turnEndsNanos;
    private Map<Path, FileTime> filesAsLeft = Map.of();

    /** Touches nothing yet. A mistyped path never becomes a new, empty space. */
    public Attachment(SpaceUrl url) {
        this.url = url.with("mustExist", "true");
    }

    /** Returns the session, which is a new one if the last was let go or has lost its space. */
    public SpaceSession session() {
        if (session == null || !session.isUsable()) {
            close();
            long start = System.nanoTime();
            try (Space space = Attach.open(url)) {
                stopped = Attach.openedHere(url, space);
                session = space.openSession();
            }
            long now = System.nanoTime();
            turnEndsNanos = now
                    + Math.min(
                            Math.max(SHORTEST_TURN.toNanos(), TURN_PER_OPENING * (now - start)),
                            DirectoryLock.PATIENCE.toNanos() / 2);
        }
        return session;
    }

    public <R> R administer(Command<R> command) {
        return session().administer(command);
    }

    /** Returns the object of exactly this name. */
    public Optional<ObjectReport> find(ObjectKind kind, String name) {
        return administer(new ObjectCommand.Inquire(kind, name)).objects().stream()
                .filter(found -> found.definition().name().equals(name))
                .findFirst();
    }

    /** Tells whether the space had no owner when the latest session began. */
    public boolean isStopped() {
        return stopped;
    }

    /** Tells whether the job has kept a stopped space for long enough, and should {@link #giveWay}. */
    public boolean isTurnOver() {
        return session != null && stopped && System.nanoTime() - turnEndsNanos >= 0;
    }

    /** Ends the session if the space is stopped. */
    public void letGo() {
        if (session != null && stopped) {
            Path lock = FileSpaceProvider.directoryOf(url).resolve(DirectoryLock.FILE);
            // Closing writes to the other files; but once it is done, the lock may be the next user's.
            FileTime entered = files().get(lock);
            close();
            filesAsLeft = files();
            filesAsLeft.replace(lock, entered);
        }
    }

    /** Lets go of a stopped space, for long enough that whoever waits for it gets it. */
    public void giveWay() throws InterruptedException {
        letGo();
        Thread.sleep(GAP.toMillis());
    }

    /** Tells whether anyone has opened the space since it was let go, without opening it. */
    public boolean wasUsedMeanwhile() {
        return !files().equals(filesAsLeft);
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    private Map<Path, FileTime> files() {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> files = Files.list(FileSpaceProvider.directoryOf(url))) {
            for (Path file : files.toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        } catch (IOException | UncheckedIOException changing) {
            // The short list differs from the last, and the next session reports any lasting fault.
        }
        return times;
    }
}
