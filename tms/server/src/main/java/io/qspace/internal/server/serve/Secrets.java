package io.qspace.internal.server.serve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/** The passwords in a configuration, to be blanked in whatever is printed: drivers put their URLs in their messages. */
final class Secrets {
    private static final String NAME = "(?:password|passwd|pwd|secret|token|credentials?)";
    private static final Pattern KEY = Pattern.compile("(?i).*\\.property\\..*" + NAME + ".*");

    /** As an option of a URL, as {@code //user:password@}, and as Oracle's {@code :user/password@}. */
    private static final List<Pattern> IN_VALUE = List.of(
            Pattern.compile("(?i)" + NAME + "=([^&;]+)"),
            Pattern.compile("//[^/:@]*:(.+)@"),
            Pattern.compile(":[^/:@]+/([^/]+)@"));

    private final List<String> secrets = new ArrayList<>();

    Secrets(List<Setting> settings) {
        for (Setting setting : settings) {
            if (KEY.matcher(setting.key()).matches()) {
                secrets.add(setting.value());
            }
            IN_VALUE.forEach(pattern ->
                    pattern.matcher(setting.value()).results().forEach(found -> secrets.add(found.group(1))));
        }
        secrets.removeIf(String::isEmpty);
        // Longest first, or one that contains another would be left half readable.
        secrets.sort(Comparator.comparing(String::length).reversed());
    }

    String blank(String text) {
        String blanked = text;
        for (String secret : secrets) {
            blanked = blanked.replace(secret, "***");
        }
        return blanked;
    }

    /** Covers {@code java.util.logging}, where QSpace, Narayana and most drivers log. */
    void keepOutOfTheLog() {
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            Formatter plain = handler.getFormatter();
            if (plain != null && !secrets.isEmpty()) {
                handler.setFormatter(new Formatter() {
                    @Override
                    public String format(LogRecord record) {
                        return blank(plain.format(record));
                    }
                });
            }
        }
    }
}
