package io.qspace.internal.server.serve;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A properties file whose settings are taken out one by one, so that any left over can be refused. For one thread. */
final class ConfigFile {
    private final Path file;
    private final Map<String, Setting> untaken = new LinkedHashMap<>();

    ConfigFile(Path file) {
        this.file = file;
        List<String> lines = read().lines().toList();
        for (int next = 0; next < lines.size(); ) {
            int number = next + 1;
            StringBuilder entry = new StringBuilder(lines.get(next++));
            if (!entry.toString().matches("(?s)\\s*[#!].*")) {
                while (continues(entry) && next < lines.size()) {
                    entry.append('\n').append(lines.get(next++));
                }
                add(number, entry.toString());
            }
        }
    }

    List<Setting> untaken() {
        return List.copyOf(untaken.values());
    }

    Optional<Setting> take(String key) {
        return Optional.ofNullable(untaken.remove(key));
    }

    /** Takes the settings whose keys match, by what the pattern's first group matched. */
    Map<String, Setting> takeAll(String keyPattern) {
        Map<String, Setting> taken = new LinkedHashMap<>();
        for (Setting setting : untaken()) {
            Matcher key = Pattern.compile(keyPattern).matcher(setting.key());
            if (key.matches()) {
                untaken.remove(setting.key());
                taken.put(key.group(1), setting);
            }
        }
        return taken;
    }

    private void add(int line, String entry) {
        Properties parsed = new Properties();
        try {
            parsed.load(new StringReader(entry));
        } catch (IOException | IllegalArgumentException e) {
            throw new Setting(file, line, "", "").invalid("a backslash starts an escape; write \\\\ for one, or use /");
        }
        for (String key : parsed.stringPropertyNames()) {
            Setting setting =
                    new Setting(file, line, key, parsed.getProperty(key, "").strip());
            Setting earlier = untaken.put(key, setting);
            if (earlier != null) {
                throw setting.invalid("line " + earlier.line() + " has the same key; keep one");
            }
        }
    }

    private static boolean continues(CharSequence entry) {
        int backslashes = 0;
        while (backslashes < entry.length() && entry.charAt(entry.length() - 1 - backslashes) == '\\') {
            backslashes++;
        }
        return backslashes % 2 == 1;
    }

    private String read() {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, file + " is not UTF-8 text; save it as that");
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot read %s: %s; check the path and its permissions".formatted(file, e));
        }
    }
}
