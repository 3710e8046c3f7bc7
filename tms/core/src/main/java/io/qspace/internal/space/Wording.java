package io.qspace.internal.space;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Numbers, sizes and times as an explanation says them. */
final class Wording {
    private static final List<String> SIZE_UNITS = List.of("KiB", "MiB", "GiB", "TiB");

    private Wording() {}

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    static String messages(long number) {
        return count(number, "message");
    }

    static String size(long bytes) {
        if (bytes < 1024) {
            return count(bytes, "byte");
        }
        int unit = Math.min(SIZE_UNITS.size(), (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        return String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * unit)), SIZE_UNITS.get(unit - 1));
    }

    /** Says a time, and how far it is from now. */
    static String time(long millis, long now) {
        String distance = span(Duration.ofMillis(millis).minusMillis(now).abs());
        return "%s (%s)"
                .formatted(
                        Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS),
                        millis > now ? "in " + distance : distance + " ago");
    }

    static String span(Duration span) {
        if (span.toDays() > 0) {
            return span.toDays() + " d " + span.toHoursPart() + " h";
        }
        if (span.toHours() > 0) {
            return span.toHours() + " h " + span.toMinutesPart() + " min";
        }
        return span.toMinutes() > 0
                ? span.toMinutes() + " min " + span.toSecondsPart() + " s"
                : span.toSeconds() + " s";
    }

    /** Quotes a name or a text, for MQSC or a selector. */
    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
