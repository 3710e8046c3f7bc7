package io.qspace.internal.disk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Makes one user of a directory, among processes and among the class loaders of this one. That is its <em>owner</em>,
 * which stays, or a <em>tool</em>, which will soon leave: so an owner refuses a second owner, but waits for a tool.
 *
 * <p>POSIX drops a process's lock when it closes <em>any</em> descriptor of the file, so a second class loader must be
 * refused before it opens the lock file. System properties are the one registry that all loaders share.
 *
 * <p>The file's text is two lines, the process ids of the last owner and the last tool. Three bytes are locked, far
 * beyond the text, which Windows would otherwise keep others from reading. Not thread-safe.
 */
public final class DirectoryLock implements Closeable {
    /** How long anyone waits for a tool to finish. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Everyone who takes the lock writes to this file. */
    public static final String FILE = "lock";

    private static final long POLL_MILLIS = 20;
    private static final int LINE_BYTES = 20;

    /** Locked by whoever uses the space's files. */
    static final long FILES = Integer.MAX_VALUE;

    /** Locked by the owner, also while it waits. */
    private static final long OWNERSHIP = FILES + 1;

    /** Passed by a tool on its way in and kept shut by the owner, so that a run of tools cannot starve it. */
    private static final long GATE = FILES + 2;

    private enum Role {
        OWNER(0),
        TOOL(1);

        final int line;

        Role(int line) {
            this.line = line;
        }
    }

    private interface Attempt {
        boolean succeeds() throws IOException;
    }

    private interface Locking {
        void lock(DirectoryLock lock) throws IOException;
    }

    private final Path directory;
    private final RandomAccessFile file;

    private DirectoryLock(Path directory) throws IOException {
        this.directory = directory;
        this.file = new RandomAccessFile(directory.resolve(FILE).toFile(), "rw");
    }

    /** Becomes the owner or throws {@link Reason#SPACE_IN_USE}. The path must be a real one, free of links. */
    public static DirectoryLock acquire(Path directory) throws IOException {
        return acquire(directory, PATIENCE);
    }

    /** As {@link #acquire(Path)}, waiting this long for a tool. */
    public static DirectoryLock acquire(Path directory, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        if (!poll(directory, deadline, () -> claim(directory, Role.OWNER))) {
            throw keptByTool(directory, "in this JVM");
        }
        return openClaimed(directory, lock -> {
            lock.takeOwnership(deadline);
            lock.await(FILES, deadline);
        });
    }

    /** Takes the lock for a short job, or throws {@link Reason#SPACE_IN_USE} without waiting. */
    public static DirectoryLock acquireAsTool(Path directory) throws IOException {
        if (!claim(directory, Role.TOOL)) {
            throw keptByTool(directory, "in this JVM");
        }
        return openClaimed(directory, DirectoryLock::enterAsTool);
    }

    /** Makes a tool the owner, or throws {@link Reason#SPACE_IN_USE} if another process is waiting to be that. */
    public void promote() throws IOException {
        takeOwnership(System.nanoTime() + PATIENCE.toNanos());
        System.setProperty(claimOn(directory), Role.OWNER.name());
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            System.clearProperty(claimOn(directory));
        }
    }

    /** Returns false if a tool in this JVM has the claim. */
    private static boolean claim(Path directory, Role role) {
        Object holder = System.getProperties().putIfAbsent(claimOn(directory), role.name());
        if (Role.OWNER.name().equals(holder)) {
            throw owned(directory, "another copy of QSpace in this JVM", "deploy one copy and share it");
        }
        return holder == null;
    }

    static boolean isClaimedInThisJvm(Path directory) {
        return System.getProperty(claimOn(directory)) != null;
    }

    private static String claimOn(Path directory) {
        return "io.qspace.owner:" + directory;
    }

    private static DirectoryLock openClaimed(Path directory, Locking locking) throws IOException {
        DirectoryLock lock;
        try {
            lock = new DirectoryLock(directory);
        } catch (IOException | RuntimeException e) {
            System.clearProperty(claimOn(directory));
            throw e;
        }
        try {
            locking.lock(lock);
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private void takeOwnership(long deadline) throws IOException {
        FileLock ownership = tryLock(OWNERSHIP);
        if (ownership == null) {
            throw owned(directory, process(Role.OWNER), "stop it first");
        }
        try {
            sign(Role.OWNER);
            await(GATE, deadline);
        } catch (IOException | RuntimeException e) {
            ownership.release();
            throw e;
        }
    }

    private void enterAsTool() throws IOException {
        try (FileLock gate = tryLock(GATE)) {
            if (gate == null) {
                throw owned(directory, process(Role.OWNER), "stop it first");
            }
            if (tryLock(FILES) == null) {
                throw keptByTool(directory, "in " + process(Role.TOOL));
            }
            sign(Role.TOOL);
        }
    }

    private void await(long position, long deadline) throws IOException {
        if (!poll(directory, deadline, () -> tryLock(position) != null)) {
            throw keptByTool(directory, "in " + process(Role.TOOL));
        }
    }

    private @Nullable FileLock tryLock(long position) throws IOException {
        return file.getChannel().tryLock(position, 1, false);
    }

    /** Overwrites in place, which works on a full disk. */
    private void sign(Role role) throws IOException {
        String pid = Long.toString(ProcessHandle.current().pid());
        file.seek((long) role.line * LINE_BYTES);
        file.write((pid + " ".repeat(LINE_BYTES - 1 - pid.length()) + "\n").getBytes(US_ASCII));
    }

    private String process(Role role) throws IOException {
        file.seek((long) role.line * LINE_BYTES);
        String pid = String.valueOf(file.readLine()).strip();
        return pid.matches("\\d+") ? "process " + pid : "another process";
    }

    /** Polls, because a blocking lock has no time limit. */
    private static boolean poll(Path directory, long deadline, Attempt attempt) throws IOException {
        while (!attempt.succeeds()) {
            if (System.nanoTime() - deadline >= 0) {
                return false;
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new QSpaceException(
                        Reason.INTERRUPTED, "Interrupted while waiting for a tool to leave " + directory, e);
            }
        }
        return true;
    }

    private static QSpaceException owned(Path directory, String owner, String advice) {
        return new QSpaceException(
                Reason.SPACE_IN_USE,
                "The space in %s is in use by %s. An embedded space has one owner: %s, or use another directory"
                        .formatted(directory, owner, advice));
    }

    private static QSpaceException keptByTool(Path directory, String where) {
        return new QSpaceException(
                Reason.SPACE_IN_USE,
                "The space in %s is still in use by a tool %s; let that finish or stop it, then try again"
                        .formatted(directory, where));
    }
}
