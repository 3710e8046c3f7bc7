package io.qspace.internal.security;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** IP addresses as a channel rule gives them: each part a number, a range or *, and one * may stand for several parts. */
final class AddressPattern {
    static final Comparator<AddressPattern> MOST_SPECIFIC_FIRST =
            (one, other) -> Arrays.compare(one.widths(), other.widths());

    private static final String ANY = "*";
    private static final int V4_PARTS = 4;
    private static final int V6_PARTS = 8;

    /** None, for any address of either version. */
    private final List<Range> parts;

    private record Range(int lowest, int highest) {}

    private AddressPattern(List<Range> parts) {
        this.parts = parts;
    }

    /** Reads a pattern, of which an empty one matches every address. */
    static AddressPattern parse(String given) {
        String text = given.strip();
        if (text.isEmpty() || text.equals(ANY)) {
            return new AddressPattern(List.of());
        }
        boolean v6 = text.contains(":");
        int count = v6 ? V6_PARTS : V4_PARTS;
        List<String> words = v6 ? withoutGap(text) : new ArrayList<>(List.of(text.split("\\.", -1)));
        if (words.size() < count && Collections.frequency(words, ANY) == 1) {
            words.addAll(words.indexOf(ANY), Collections.nCopies(count - words.size(), ANY));
        }
        if (words.size() != count) {
            throw invalid(text);
        }
        return new AddressPattern(
                words.stream().map(word -> rangeOf(word, v6, text)).toList());
    }

    boolean covers(InetAddress address) {
        byte[] bytes = address.getAddress();
        boolean v4 = bytes.length == V4_PARTS;
        return parts.isEmpty()
                || (parts.size() == (v4 ? V4_PARTS : V6_PARTS)
                        && IntStream.range(0, parts.size()).allMatch(i -> {
                            int value = v4 ? bytes[i] & 0xff : (bytes[2 * i] & 0xff) << 8 | (bytes[2 * i + 1] & 0xff);
                            return value >= parts.get(i).lowest()
                                    && value <= parts.get(i).highest();
                        }));
    }

    private int[] widths() {
        return parts.isEmpty()
                ? new int[] {Integer.MAX_VALUE}
                : parts.stream()
                        .mapToInt(part -> part.highest() - part.lowest())
                        .toArray();
    }

    private static List<String> withoutGap(String text) {
        String[] halves = text.split("::", 2);
        List<String> words = new ArrayList<>(wordsIn(halves[0]));
        if (halves.length == 2) {
            List<String> last = wordsIn(halves[1]);
            words.addAll(Collections.nCopies(Math.max(1, V6_PARTS - words.size() - last.size()), "0"));
            words.addAll(last);
        }
        return words;
    }

    private static List<String> wordsIn(String half) {
        return half.isEmpty() ? List.of() : List.of(half.split(":", -1));
    }

    private static Range rangeOf(String word, boolean v6, String text) {
        int most = v6 ? 0xffff : 0xff;
        if (word.equals(ANY)) {
            return new Range(0, most);
        }
        String number = v6 ? "[0-9a-fA-F]{1,4}" : "[0-9]{1,3}";
        if (!word.matches(number + "(-" + number + ")?")) {
            throw invalid(text);
        }
        int[] ends = Arrays.stream(word.split("-", -1))
                .mapToInt(end -> Integer.parseInt(end, v6 ? 16 : 10))
                .toArray();
        Range range = new Range(ends[0], ends[ends.length - 1]);
        if (range.lowest() > range.highest() || range.highest() > most) {
            throw invalid(text);
        }
        return range;
    }

    private static QSpaceException invalid(String text) {
        return new QSpaceException(
                Reason.INVALID_ARGUMENT,
                "A channel rule cannot match '" + text + "': QSpace looks up no host names;"
                        + " give an IP address or a pattern such as 10.1.4-7.* or fd00:*");
    }
}
