package io.qspace.internal.mqsc;

import io.qspace.internal.model.Schema;
import java.util.Locale;
import java.util.Optional;

/** Keeps passwords out of what is echoed or remembered, even of a command that does not parse. */
public final class Secrets {
    private Secrets() {}

    public static boolean areIn(String text) {
        return !hide(text).equals(text);
    }

    /** Returns a text of the same length, with stars for its secrets. */
    static String hide(String text) {
        StringBuilder shown = new StringBuilder(text);
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && Character.isLetter(text.charAt(end))) {
                end++;
            }
            int opening = Quotes.skipBlanks(text, end);
            if (text.startsWith("(", opening)
                    && Schema.isSecret(text.substring(start, end).toUpperCase(Locale.ROOT))) {
                end = hideValue(text, Quotes.skipBlanks(text, opening + 1), shown);
            }
            start = Math.max(Math.max(end, opening), start + 1);
        }
        return shown.toString();
    }

    /** Where it is not clear that the value has ended, the rest of the text goes too. */
    private static int hideValue(String text, int start, StringBuilder shown) {
        int end = start;
        if (start < text.length() && Quotes.isQuote(text.charAt(start))) {
            Optional<Quotes.Quoted> string = Quotes.read(text, start);
            end = string.map(found -> Quotes.skipBlanks(text, found.end())).orElse(start);
            if (string.filter(found -> found.text().isBlank()).isPresent() && text.startsWith(")", end)) {
                return end;
            }
        }
        end = text.startsWith(")", end) ? end : text.length();
        for (int index = start; index < end; index++) {
            shown.setCharAt(index, '*');
        }
        return end;
    }
}
