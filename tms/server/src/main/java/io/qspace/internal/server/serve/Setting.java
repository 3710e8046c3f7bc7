package io.qspace.internal.server.serve;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;

/** One entry of the configuration file. Its complaints say where it is, and never repeat its value. */
record Setting(Path file, int line, String key, String value) {
    int number(int lowest, int highest) {
        long number = value.matches("[0-9]{1,10}") ? Long.parseLong(value) : -1;
        if (number < lowest || number > highest) {
            throw invalid("give a whole number from %d to %d".formatted(lowest, highest));
        }
        return (int) number;
    }

    boolean flag() {
        if (!value.matches("(?i)true|false")) {
            throw invalid("give true or false");
        }
        return Boolean.parseBoolean(value);
    }

    String text() {
        if (value.isEmpty()) {
            throw invalid("give a value");
        }
        return value;
    }

    /** Uses the value, and puts the setting's place before any refusal. */
    <T> T apply(Function<String, T> use) {
        String text = text();
        try {
            return use.apply(text);
        } catch (QSpaceException | InvalidPathException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    /** A line that is no {@code key=value} may be a stray password, so its key is not repeated either. */
    QSpaceException invalid(String advice) {
        boolean named = key.matches("[\\p{L}\\p{Nd}._-]+")
                && (!value.isEmpty() || key.matches("(?i)(log|(space|dataSource|service)\\..*)"));
        return new QSpaceException(
                Reason.INVALID_ARGUMENT, "%s, line %d%s: %s".formatted(file, line, named ? ", " + key : "", advice));
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
