package io.qspace.internal.space;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Envelope;
import java.nio.ByteBuffer;

/** Cuts text and bodies to size without splitting a character. */
final class Texts {
    private static final int MAX_CAUSE_LENGTH = 2000;

    private Texts() {}

    /** Makes any text fit to be a cause, an exception's message included. */
    static String cause(String cause) {
        return wellFormed(cause.substring(0, Math.min(cause.length(), MAX_CAUSE_LENGTH)));
    }

    static String wellFormed(String text) {
        return text.replaceAll("\\p{Cs}", "?");
    }

    /** Returns a message with just a part of this one's body, which is shorter than asked if it is text and must be. */
    static Envelope part(Envelope whole, int from, int mostBytes) {
        ByteBuffer body = whole.body();
        int end = (int) Math.min(body.remaining(), (long) from + mostBytes);
        while (whole.isText() && end > from && end < body.remaining() && isContinuation(body.get(end))) {
            end--;
        }
        ByteBuffer part = body.slice(from, end - from);
        return whole.isText() ? Envelope.text(UTF_8.decode(part).toString()) : Envelope.bytes(part);
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xc0) == 0x80;
    }
}
