package io.qspace.internal.security;

import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;

/** A name with wildcards. Of two, the more specific is the one that is less wild where they first differ. */
final class Profile {
    static final Comparator<Profile> MOST_SPECIFIC_FIRST = (one, other) -> Arrays.compare(one.wildness, other.wildness);

    /** Longer than any object's name. It bounds the time that a caller's text can cost. */
    private static final int LONGEST_NAME = 256;

    private static final String ANY_QUALIFIERS = "**";

    private final String text;
    private final Pattern pattern;
    private final int[] wildness;

    private Profile(String text, String regex) {
        this.text = text;
        this.pattern = Pattern.compile(regex, Pattern.DOTALL);
        // The end of a name is as definite as a letter, and that of a pattern less so than whatever else might follow.
        boolean generic = text.contains("*");
        this.wildness = (text.replace(ANY_QUALIFIERS, "\1") + (generic ? "\2" : ""))
                .chars()
                .map(character -> "?*\1\2".indexOf(character))
                .toArray();
    }

    /** In an authority record, ? is a character, * some within a qualifier, and ** any number of qualifiers. */
    static Profile ofObjects(String text) {
        StringBuilder regex = new StringBuilder();
        for (String qualifier : text.split("\\.", -1)) {
            regex.append(qualifier.equals(ANY_QUALIFIERS) ? "(?:\\..*)?" : "\\." + translate(qualifier, "[^.]"));
        }
        return new Profile(text, regex.toString());
    }

    /** In a channel rule, * is any characters. */
    static Profile ofChannels(String text) {
        return new Profile(text, "\\." + translate(text, "."));
    }

    String text() {
        return text;
    }

    boolean covers(String name) {
        return text.equals(name)
                || (name.length() <= LONGEST_NAME && pattern.matcher("." + name).matches());
    }

    private static String translate(String text, String any) {
        StringBuilder regex = new StringBuilder();
        text.replaceAll("\\*+", "*")
                .codePoints()
                .forEach(each -> regex.append(
                        each == '*' ? any + "*" : each == '?' ? any : Pattern.quote(Character.toString(each))));
        return regex.toString();
    }
}
