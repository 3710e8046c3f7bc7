package io.qspace.internal.server.qmadmin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.port.MessageCommand.Range;
import io.qspace.internal.port.MessageCommand.Selection;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** qscan's options, and the selection that they make. */
final class Filters {
    static final Function<String, Long> PRIORITY = Values.number("The priority", 1, 100);

    private static final int MESSAGE_ID_BYTES = 24;
    private static final int TUXEDO_ID_BYTES = 32;

    private static final Parameter<Range> AVAILABLE = Parameter.option('t', "time[-time]", Times::range);
    private static final Parameter<Range> PRIORITIES =
            Parameter.option('p', "priority[-priority]", text -> range(text, PRIORITY));
    private static final Parameter<MessageId> ID = Parameter.option('m', "msgid", Filters::messageId);
    private static final Parameter<byte[]> CORRELATION = Parameter.option('i', "corrid", Filters::unescape);
    private static final Parameter<Boolean> MODE = Parameter.option('d', "persist|nonpersist", Values::persistence);
    private static final Parameter<Range> EXPIRES = Parameter.option('e', "time[-time]", Times::range);

    static final List<Parameter<?>> OPTIONS = List.of(AVAILABLE, PRIORITIES, ID, CORRELATION, MODE, EXPIRES);

    private Filters() {}

    static Selection selection(Arguments arguments) {
        return new Selection(
                match(arguments),
                arguments.find(PRIORITIES).orElse(Range.ALL),
                arguments.find(AVAILABLE).orElse(Range.ALL),
                arguments.find(EXPIRES).orElse(Range.ALL),
                arguments.find(MODE));
    }

    static Range range(String text, Function<String, Long> reader) {
        String[] ends = text.split("[-\u2013]", 2);
        Range range = new Range(reader.apply(ends[0]), reader.apply(ends[ends.length - 1]));
        if (range.lowest() > range.highest()) {
            throw Values.bad("A range", text, "its lower end first");
        }
        return range;
    }

    /** Writes an id so that qscan reads it back. */
    static String escape(String id) {
        return Pattern.compile("[\\\\\\p{C}\\p{Z}\\p{Pi}\\p{Pf}\"']")
                .matcher(id)
                .replaceAll(found -> HexFormat.of()
                        .withPrefix("\\\\")
                        .formatHex(found.group().getBytes(UTF_8)));
    }

    /** Tuxedo has one kind of correlation id, padded with zeros. Here the same bytes may have been sent in three ways. */
    private static Match match(Arguments arguments) {
        Optional<MessageId> id = arguments.find(ID);
        if (!arguments.has(CORRELATION)) {
            return id.map(Match::messageId).orElse(Match.any());
        }
        byte[] bytes = arguments.get(CORRELATION);
        String forms = Stream.of(
                        Match.correlationId(new String(bytes, UTF_8)),
                        Match.correlationId(bytes),
                        Match.correlationId(Arrays.copyOf(bytes, Math.max(bytes.length, TUXEDO_ID_BYTES))))
                .map(form -> "'" + form.correlationId().orElseThrow().replace("'", "''") + "'")
                .collect(joining(", ", "JMSCorrelationID IN (", ")"));
        return Match.selector(
                forms + id.map(one -> " AND JMSMessageID = '" + one + "'").orElse(""));
    }

    private static MessageId messageId(String text) {
        if (text.matches("(?i)(ID:)?[0-9a-f]{48}")) {
            return MessageId.of(HexFormat.of().parseHex(text, text.length() - 2 * MESSAGE_ID_BYTES, text.length()));
        }
        byte[] bytes = unescape(text);
        if (text.startsWith("ID:")
                || IntStream.range(MESSAGE_ID_BYTES, bytes.length).anyMatch(i -> bytes[i] != 0)) {
            throw Values.bad("A message id", text, "one as qlist prints it");
        }
        return MessageId.of(Arrays.copyOf(bytes, MESSAGE_ID_BYTES));
    }

    private static byte[] unescape(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        String[] parts = text.split("\\\\", -1);
        bytes.writeBytes(parts[0].getBytes(UTF_8));
        for (int i = 1; i < parts.length; i++) {
            if (!parts[i].matches("(?s)[0-9a-fA-F]{2}.*")) {
                throw Values.bad("An id", text, "two hexadecimal digits after each backslash, such as \\5c for itself");
            }
            bytes.write(HexFormat.fromHexDigits(parts[i], 0, 2));
            bytes.writeBytes(parts[i].substring(2).getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
