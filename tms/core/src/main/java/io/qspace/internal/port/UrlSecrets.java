package io.qspace.internal.port;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a malformed URL fit for an error's text, though its password may be anywhere. */
final class UrlSecrets {
    static final String MASK = "***";

    private static final Pattern OPTION = Pattern.compile("[?&;,/\\s]([^?&;,/\\s=]*)=");

    private UrlSecrets() {}

    /** Masks what precedes an @ among addresses, and all that follows a password or an option that could be one misspelt. */
    static String maskedIn(String text, List<String> knownOptions) {
        String shown = text.replaceFirst("(?s)(?<=//)[^?]*:[^=]*@", MASK + "@");
        Matcher option = OPTION.matcher(shown);
        while (option.find()) {
            if (option.group(1).equals("password") || !knownOptions.contains(option.group(1))) {
                return shown.substring(0, option.end()) + MASK;
            }
        }
        return shown;
    }
}
