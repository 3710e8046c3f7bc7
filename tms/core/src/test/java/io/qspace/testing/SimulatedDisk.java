package io.qspace.testing;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A directory in memory that keeps no promise it has not made. At a power cut it loses, tears and reorders unsynced
 * writes, and forgets any of the unsynced creates, renames and deletes. It can also fill up, fail a sync, and lie about
 * one.
 */
public final class SimulatedDisk implements Disk {
    private final Map<String, SimulatedFile> names = new TreeMap<>();
    private final Map<String, SimulatedFile> durableNames = new TreeMap<>();
    private final List<Link> unsyncedLinks = new ArrayList<>();

    private final Map<String, Integer> unreadable = new TreeMap<>();
    private volatile Consumer<Operation> observer = operation -> {};
    private Predicate<Operation> skipped = operation -> false;
    private Random failNextSync;
    private long capacity = Long.MAX_VALUE;
    private int syncs;
    private int reads;

    public enum Kind {
        CREATE,
        WRITE,
        SYNC,
        RENAME,
        DELETE,
        SYNC_DIRECTORY
    }

    /** A call that changes the disk. */
    public record Operation(Kind kind, String name) {}

    /** One atomic change to the directory: a name removed, a name added, or both. */
    private record Link(String removed, String added, SimulatedFile file) {
        void applyTo(Map<String, SimulatedFile> directory) {
            if (removed != null) {
                directory.remove(removed);
            }
            if (added != null) {
                directory.put(added, file);
            }
        }
    }

    /** Is told of each operation just before it happens, outside the disk's monitor. */
    public void observe(Consumer<Operation> observer) {
        this.observer = observer;
    }

    /** Makes the disk report success for these syncs without doing them. */
    public synchronized void skipSyncs(Predicate<Operation> skipped) {
        this.skipped = skipped;
    }

    public synchronized void failNextSync(Random random) {
        failNextSync = random;
    }

    /** Fails every read that includes this byte. */
    public synchronized void failReads(String name, int offset) {
        unreadable.put(name, offset);
    }

    public synchronized void setCapacity(long bytes) {
        capacity = bytes;
    }

    public synchronized long usedBytes() {
        return names.values().stream().mapToLong(file -> file.cached.length).sum();
    }

    public synchronized byte[] contents(String name) {
        return names.get(name).cached.clone();
    }

    /** Changes a file behind the space's back, for good. */
    public synchronized void replace(String name, byte[] contents) {
        SimulatedFile file = new SimulatedFile();
        file.write(0, contents);
        file.beginSync().run();
        names.put(name, file);
        durableNames.put(name, file);
    }

    public synchronized int syncs() {
        return syncs;
    }

    public synchronized int reads() {
        return reads;
    }

    /** Returns the disk as it might be found after losing power now, with room to spare. This one carries on. */
    public synchronized SimulatedDisk afterPowerCut(Random random) {
        Map<String, SimulatedFile> found = new TreeMap<>(durableNames);
        unsyncedLinks.stream().filter(link -> random.nextBoolean()).forEach(link -> link.applyTo(found));
        SimulatedDisk disk = withSameLies();
        found.forEach((name, file) -> disk.names.put(name, file.afterPowerCut(random)));
        disk.durableNames.putAll(disk.names);
        return disk;
    }

    /** Returns the disk as the next process finds it if this one is killed now: nothing lost, and nothing synced. */
    public synchronized SimulatedDisk afterKill() {
        IdentityHashMap<SimulatedFile, SimulatedFile> copies = new IdentityHashMap<>();
        UnaryOperator<SimulatedFile> copy =
                file -> file == null ? null : copies.computeIfAbsent(file, SimulatedFile::copy);
        SimulatedDisk disk = withSameLies();
        names.forEach((name, file) -> disk.names.put(name, copy.apply(file)));
        durableNames.forEach((name, file) -> disk.durableNames.put(name, copy.apply(file)));
        unsyncedLinks.forEach(
                link -> disk.unsyncedLinks.add(new Link(link.removed, link.added, copy.apply(link.file))));
        return disk;
    }

    @Override
    public synchronized List<String> list() {
        return List.copyOf(names.keySet());
    }

    @Override
    public DiskFile create(String name) {
        observer.accept(new Operation(Kind.CREATE, name));
        SimulatedFile file = new SimulatedFile();
        link(new Link(null, name, file));
        return new Handle(name, file);
    }

    @Override
    public DiskFile openForWriting(String name) throws IOException {
        return new Handle(name, existing(name));
    }

    @Override
    public DiskFile openForReading(String name) throws IOException {
        return new Handle(name, existing(name));
    }

    @Override
    public void rename(String from, String to) throws IOException {
        observer.accept(new Operation(Kind.RENAME, to));
        link(new Link(from, to, existing(from)));
    }

    @Override
    public void delete(String name) {
        if (list().contains(name)) {
            observer.accept(new Operation(Kind.DELETE, name));
            link(new Link(name, null, null));
        }
    }

    @Override
    public void syncDirectory() {
        Operation operation = new Operation(Kind.SYNC_DIRECTORY, "");
        observer.accept(operation);
        synchronized (this) {
            syncs++;
            if (!skipped.test(operation)) {
                unsyncedLinks.forEach(link -> link.applyTo(durableNames));
                unsyncedLinks.clear();
            }
        }
    }

    @Override
    public synchronized long usableBytes() {
        return Math.max(0, capacity - usedBytes());
    }

    @Override
    public String describe(String name) {
        return name;
    }

    /** Returns an empty disk that skips the same syncs. */
    public synchronized SimulatedDisk withSameLies() {
        SimulatedDisk disk = new SimulatedDisk();
        disk.skipped = skipped;
        return disk;
    }

    private synchronized void link(Link link) {
        link.applyTo(names);
        unsyncedLinks.add(link);
    }

    private synchronized SimulatedFile existing(String name) throws NoSuchFileException {
        SimulatedFile file = names.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return file;
    }

    private final class Handle implements DiskFile {
        private final String name;
        private final SimulatedFile file;

        Handle(String name, SimulatedFile file) {
            this.name = name;
            this.file = file;
        }

        @Override
        public long length() {
            synchronized (SimulatedDisk.this) {
                return file.cached.length;
            }
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) throws IOException {
            synchronized (SimulatedDisk.this) {
                if (position + length > file.cached.length) {
                    throw new EOFException(name);
                }
                int bad = unreadable.getOrDefault(name, -1);
                if (position <= bad && bad < position + length) {
                    throw new IOException("Input/output error");
                }
                reads++;
                System.arraycopy(file.cached, (int) position, into, offset, length);
            }
        }

        @Override
        public void write(long position, byte[] from, int offset, int length) throws IOException {
            observer.accept(new Operation(Kind.WRITE, name));
            synchronized (SimulatedDisk.this) {
                long growth = position + length - file.cached.length;
                if (growth > 0 && growth > capacity - usedBytes()) {
                    throw new IOException("No space left on device");
                }
                if (length > 0) {
                    file.write((int) position, Arrays.copyOfRange(from, offset, offset + length));
                }
            }
        }

        @Override
        public void truncate(long length) {
            synchronized (SimulatedDisk.this) {
                file.truncate((int) length);
            }
        }

        @Override
        public void sync() throws IOException {
            Operation operation = new Operation(Kind.SYNC, name);
            Runnable endSync;
            synchronized (SimulatedDisk.this) {
                endSync = file.beginSync();
            }
            observer.accept(operation);
            synchronized (SimulatedDisk.this) {
                syncs++;
                if (failNextSync != null) {
                    file.failSync(failNextSync);
                    failNextSync = null;
                    throw new IOException("Input/output error");
                }
                if (!skipped.test(operation)) {
                    endSync.run();
                }
            }
        }

        @Override
        public void close() {}
    }
}
