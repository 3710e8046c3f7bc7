package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.QueueAttributes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;

/**
 * Turns each line of a stream into a body. Text may be UTF-8 or UTF-16, with or without a byte-order mark, and have any
 * line ends. Unlike a script's comment, a body is never guessed at: a line that does not decode is refused.
 */
final class InputLines {
    private static final int MAX_BYTES = QueueAttributes.LARGEST_BODY_BYTES;

    private final PushbackInputStream in;
    private final boolean asBytes;
    private Charset charset;
    private boolean started;
    private boolean afterReturn;

    /**
     * @param charset that of text with no mark of its own
     * @param asBytes only a line feed ends a line, and all other bytes are kept
     */
    InputLines(InputStream input, Charset charset, boolean asBytes) {
        this.in = new PushbackInputStream(new BufferedInputStream(input, 1 << 16), 3);
        this.charset = charset;
        this.asBytes = asBytes;
    }

    /** Returns a message that has only the next line as its body, or nothing after the last. */
    Optional<Envelope> next() throws IOException {
        if (!started && !asBytes) {
            started = true;
            detectEncoding();
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        boolean wide = charset.equals(UTF_16LE) || charset.equals(UTF_16BE);
        for (int first = in.read(); first >= 0; first = in.read()) {
            int second = wide ? in.read() : 0;
            int unit = charset.equals(UTF_16BE) ? first << 8 | second : second << 8 | first;
            boolean endsPair = afterReturn && unit == '\n';
            afterReturn = unit == '\r' && !asBytes;
            if (endsPair) {
                continue;
            } else if (afterReturn || unit == '\n') {
                return Optional.of(body(line.toByteArray()));
            } else if (line.size() >= MAX_BYTES) {
                throw new QSpaceException(
                        Reason.MESSAGE_TOO_LARGE,
                        "It is longer than " + MAX_BYTES + " bytes, which no queue takes; split it");
            }
            line.write(first);
            if (wide && second >= 0) {
                line.write(second);
            }
        }
        return line.size() == 0 ? Optional.empty() : Optional.of(body(line.toByteArray()));
    }

    private Envelope body(byte[] line) {
        try {
            return asBytes
                    ? Envelope.bytes(line)
                    : Envelope.text(
                            charset.newDecoder().decode(ByteBuffer.wrap(line)).toString());
        } catch (CharacterCodingException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "It is not " + charset + " text; name its encoding, as in --encoding windows-1252, or use --bytes",
                    e);
        }
    }

    /** Without a mark, UTF-16 shows by the zero byte in its first character, if that is Latin. */
    private void detectEncoding() throws IOException {
        byte[] start = in.readNBytes(2);
        String hex = HexFormat.of().formatHex(start);
        if (hex.equals("efbb")) {
            start = ByteBuffer.allocate(3).put(start).put((byte) in.read()).array();
            hex = HexFormat.of().formatHex(start);
        }
        switch (hex) {
            case "efbbbf" -> charset = UTF_8;
            case "fffe" -> charset = UTF_16LE;
            case "feff" -> charset = UTF_16BE;
            default -> {
                in.unread(start);
                if (charset.equals(UTF_8) && start.length == 2 && (start[0] == 0) != (start[1] == 0)) {
                    charset = start[0] == 0 ? UTF_16BE : UTF_16LE;
                }
            }
        }
    }
}
