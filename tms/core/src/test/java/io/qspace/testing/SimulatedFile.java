package io.qspace.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A file as the kernel shows it, as the platter has it, and the writes in between. */
final class SimulatedFile {
    byte[] cached = new byte[0];
    private byte[] durable = new byte[0];
    private final List<Write> unsynced = new ArrayList<>();

    private static final class Write {
        final int offset;
        final byte[] bytes;

        Write(int offset, byte[] bytes) {
            this.offset = offset;
            this.bytes = bytes;
        }
    }

    void write(int offset, byte[] bytes) {
        cached = overlay(cached, offset, bytes, 0, bytes.length);
        unsynced.add(new Write(offset, bytes));
    }

    void truncate(int length) {
        cached = Arrays.copyOf(cached, length);
    }

    /** Begins a sync, and returns its end. What is written in between is no part of it. */
    Runnable beginSync() {
        List<Write> covered = List.copyOf(unsynced);
        return () -> {
            covered.forEach(write -> durable = overlay(durable, write.offset, write.bytes, 0, write.bytes.length));
            durable = durable.length > cached.length ? Arrays.copyOf(durable, cached.length) : durable;
            unsynced.removeAll(covered);
        };
    }

    /** As Linux does: the pages stay readable and count as clean, though some never reached the disk. */
    void failSync(Random random) {
        durable = survivor(random);
        unsynced.clear();
    }

    SimulatedFile afterPowerCut(Random random) {
        SimulatedFile copy = new SimulatedFile();
        copy.durable = survivor(random);
        copy.cached = copy.durable.clone();
        return copy;
    }

    SimulatedFile copy() {
        SimulatedFile copy = new SimulatedFile();
        copy.cached = cached.clone();
        copy.durable = durable.clone();
        copy.unsynced.addAll(unsynced);
        return copy;
    }

    /** Each unsynced write is kept, lost or torn, whatever became of those before it. */
    private byte[] survivor(Random random) {
        byte[] bytes = durable.clone();
        for (Write write : unsynced) {
            int fate = random.nextInt(3);
            int piece = fate == 2 ? 1 + random.nextInt(write.bytes.length) : write.bytes.length;
            for (int from = 0; from < write.bytes.length; from += piece) {
                if (fate == 1 || (fate == 2 && random.nextBoolean())) {
                    int length = Math.min(piece, write.bytes.length - from);
                    bytes = overlay(bytes, write.offset + from, write.bytes, from, length);
                }
            }
        }
        return bytes;
    }

    private static byte[] overlay(byte[] file, int offset, byte[] bytes, int from, int length) {
        byte[] grown = file.length < offset + length ? Arrays.copyOf(file, offset + length) : file;
        System.arraycopy(bytes, from, grown, offset, length);
        return grown;
    }
}
