package io.qspace.internal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Cuts a stream of bytes into a greeting and frames. A header is checked before its payload gets any memory, and a large
 * payload gets it only as its bytes arrive. For one thread, except where noted.
 */
public final class Deframer {
    private static final int FIRST_ALLOCATION_BYTES = 64 << 10;

    private enum Part {
        GREETING,
        HEADER,
        PAYLOAD
    }

    private final Consumer<Greeting> greetings;
    private final Consumer<Frame> frames;
    private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER_BYTES);
    private volatile int limit;

    private Part part = Part.GREETING;
    private byte[] bytes = new byte[Greeting.BYTES];
    private int filled;
    private int wanted = Greeting.BYTES;

    public Deframer(int limit, Consumer<Greeting> greetings, Consumer<Frame> frames) {
        this.limit = limit;
        this.greetings = greetings;
        this.frames = frames;
    }

    /** Any thread may change the limit. */
    void acceptPayloadsOf(int length) {
        limit = length;
    }

    /** Consumes all of the input. After an exception the stream makes no more sense. */
    public void feed(ByteBuffer input) {
        while (input.hasRemaining() || filled == wanted) {
            if (filled == wanted) {
                finishPart();
                continue;
            }
            if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.min(wanted, 2 * filled));
            }
            int count = Math.min(bytes.length - filled, input.remaining());
            input.get(bytes, filled, count);
            filled += count;
        }
    }

    private void finishPart() {
        byte[] whole = bytes;
        switch (part) {
            case GREETING -> {
                expectHeader();
                greetings.accept(Greeting.read(ByteBuffer.wrap(whole)));
            }
            case HEADER -> {
                int length = checkedLength();
                expect(Part.PAYLOAD, length, new byte[Math.min(length, FIRST_ALLOCATION_BYTES)]);
            }
            case PAYLOAD -> {
                expectHeader();
                frames.accept(new Frame(header.get(4), header.getInt(5), header.getLong(9), whole));
            }
        }
    }

    private int checkedLength() {
        long length = Integer.toUnsignedLong(header.getInt(0));
        byte type = header.get(4);
        if (length > limit) {
            throw new IllegalArgumentException("a frame of %d bytes is over the limit of %d".formatted(length, limit));
        }
        if (type < Frame.CALL || type > Frame.END) {
            throw new IllegalArgumentException("frame type " + type + " is unknown");
        }
        return (int) length;
    }

    private void expectHeader() {
        expect(Part.HEADER, Frame.HEADER_BYTES, header.array());
    }

    private void expect(Part next, int length, byte[] into) {
        part = next;
        wanted = length;
        bytes = into;
        filled = 0;
    }
}
