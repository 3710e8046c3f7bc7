package io.qspace.internal.server;

import io.qspace.internal.server.tool.Text;
import java.math.BigDecimal;
import java.time.Duration;
import picocli.CommandLine;

/** Reads a number of seconds, which may have a fraction. */
final class Seconds implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        if (!text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?")) {
            throw new CommandLine.TypeConversionException(
                    Text.quoted(text) + " is no number of seconds, such as 5 or 0.5");
        }
        return Duration.ofNanos(new BigDecimal(text).movePointRight(9).longValueExact());
    }
}
