package io.qspace.internal.server.qmadmin;

import io.qspace.internal.port.MessageCommand.Range;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.function.Supplier;

/** Tuxedo's times, {@code YY[MM[DD[HH[MM[SS]]]]]}, in the zone of the machine. */
final class Times {
    private static final String EARLIEST = "000101000000";
    private static final String FORM = "YY[MM[DD[HH[MM[SS]]]]], with a year of 00 to 37 or 70 to 99";
    private static final DateTimeFormatter READ =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss").withResolverStyle(ResolverStyle.STRICT);
    private static final DateTimeFormatter SHOWN = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss");

    private Times() {}

    /** Reads {@code +seconds}. */
    static Duration relative(String text) {
        return Duration.ofSeconds(
                Values.number("The number of seconds", 0, Integer.MAX_VALUE).apply(text.replaceFirst("^\\+", "")));
    }

    /** Reads a time, or seconds from whenever it is asked for. A lone 0 means now. */
    static Supplier<Instant> moment(String text) {
        if (text.startsWith("+") || text.equals("0")) {
            Duration delay = relative(text);
            return () -> Instant.now().plus(delay);
        }
        Instant time = absolute(text, "+seconds, or " + FORM);
        return () -> time;
    }

    /** Reads one time, or two with a dash between. The range takes in the whole of its last second. */
    static Range range(String text) {
        Range starts = Filters.range(text, end -> absolute(end, FORM).toEpochMilli());
        return new Range(starts.lowest(), starts.highest() + 999);
    }

    static String shown(Instant time) {
        return SHOWN.format(time.atZone(ZoneId.systemDefault()));
    }

    private static Instant absolute(String text, String expected) {
        if (!text.matches("([0-2][0-9]|3[0-7]|[7-9][0-9])([0-9]{2}){0,5}")) {
            throw Values.bad("A time", text, expected);
        }
        String century = text.charAt(0) < '7' ? "20" : "19";
        try {
            return LocalDateTime.parse(century + text + EARLIEST.substring(text.length()), READ)
                    .atZone(ZoneId.systemDefault())
                    .toInstant();
        } catch (DateTimeException e) {
            throw Values.bad("A time", text, "a date and time that exist, as " + expected);
        }
    }
}
