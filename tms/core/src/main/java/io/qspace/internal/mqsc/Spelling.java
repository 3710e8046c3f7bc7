package io.qspace.internal.mqsc;

import java.util.Collection;
import java.util.Comparator;

/** Guesses what a misspelt keyword was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** Returns the end of an error message: a question if a keyword is one slip away, else the given advice. */
    public static String advice(String given, Collection<String> keywords, String otherwise) {
        return keywords.stream()
                .filter(keyword -> isOneSlipApart(given, keyword))
                .min(Comparator.naturalOrder())
                .map(keyword -> "did you mean " + keyword + "?")
                .orElse(otherwise);
    }

    /** A slip adds, drops or changes a letter, or swaps two. */
    public static boolean isOneSlipApart(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int start = 0;
        while (start < shorter && a.charAt(start) == b.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && a.charAt(a.length() - 1 - end) == b.charAt(b.length() - 1 - end)) {
            end++;
        }
        String inA = a.substring(start, a.length() - end);
        String inB = b.substring(start, b.length() - end);
        return Math.max(inA.length(), inB.length()) == 1
                || (inA.length() == 2 && inB.contentEquals(new StringBuilder(inA).reverse()));
    }
}
