package io.qspace.internal.model;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Tuxedo threshold's amount and unit: {@code b} bytes, {@code B} blocks, {@code %}, or {@code m} messages. */
public record Level(long amount, char unit) {
    private static final Pattern TEXT = Pattern.compile("([0-9]{1,15})([bBmM%])");

    static final Syntax<Level> SYNTAX =
            new Syntax<>(Syntax.Shape.TEXT, "a number and then b, B, % or m", Level::parse, Level::toString);

    private static Optional<Level> parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        Level level = new Level(
                Long.parseLong(parts.group(1)), parts.group(2).replace('M', 'm').charAt(0));
        return Optional.of(level).filter(any -> level.unit != '%' || level.amount <= 100);
    }

    @Override
    public String toString() {
        return Long.toString(amount) + unit;
    }
}
