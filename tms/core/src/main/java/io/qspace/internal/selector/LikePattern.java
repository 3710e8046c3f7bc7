package io.qspace.internal.selector;

import java.util.Arrays;
import java.util.function.Predicate;

/** The pattern of a LIKE. It backs up to the latest {@code %} only, so matching is never worse than quadratic. */
final class LikePattern implements Predicate<String> {
    static final int NO_ESCAPE = -1;

    private static final int ANY_ONE = -2;
    private static final int ANY_RUN = -3;

    /** Code points and wildcards. */
    private final int[] elements;

    /** Throws {@link IllegalArgumentException} if the pattern ends in its escape character. */
    LikePattern(String pattern, int escape) {
        int[] points = pattern.codePoints().toArray();
        int count = 0;
        int next = 0;
        while (next < points.length) {
            int point = points[next++];
            if (point != escape) {
                points[count++] = point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : point;
            } else if (next < points.length) {
                points[count++] = points[next++];
            } else {
                throw new IllegalArgumentException("the pattern ends in its escape character; double it or drop it");
            }
        }
        elements = Arrays.copyOf(points, count);
    }

    @Override
    public boolean test(String text) {
        int element = 0;
        int position = 0;
        int afterRun = -1;
        int runEnd = 0;
        while (position < text.length()) {
            int point = text.codePointAt(position);
            if (element < elements.length && elements[element] == ANY_RUN) {
                afterRun = ++element;
                runEnd = position;
            } else if (element < elements.length && (elements[element] == ANY_ONE || elements[element] == point)) {
                element++;
                position += Character.charCount(point);
            } else if (afterRun >= 0) {
                element = afterRun;
                runEnd = text.offsetByCodePoints(runEnd, 1);
                position = runEnd;
            } else {
                return false;
            }
        }
        while (element < elements.length && elements[element] == ANY_RUN) {
            element++;
        }
        return element == elements.length;
    }
}
