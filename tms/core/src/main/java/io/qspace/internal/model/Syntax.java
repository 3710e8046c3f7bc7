package io.qspace.internal.model;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The values that an attribute can have, and their text. Words are read in any case, and blanks alone are no text. */
public final class Syntax<T> {
    /** How an administration language writes a value. */
    public enum Shape {
        NUMBER,
        /** A keyword, which needs no quotes. */
        WORD,
        /** YES or NO, which MQSC writes as the attribute's name, with or without NO before it. */
        FLAG,
        TEXT,
        /** Items between commas. */
        LIST
    }

    public static final Syntax<Boolean> FLAG = either(Shape.FLAG, "YES", "NO");
    public static final Syntax<Boolean> YES_NO = either(Shape.WORD, "YES", "NO");
    public static final Syntax<Boolean> ENABLED = either(Shape.WORD, "ENABLED", "DISABLED");

    /** An object's name, or empty for none. */
    public static final Syntax<String> NAME = new Syntax<>(
            Shape.TEXT,
            "a name of at most 127 letters, digits and . _ - / %",
            text -> Optional.of(text.strip()).filter(name -> name.matches("[\\p{L}\\p{Nd}._/%-]{0,127}")),
            Function.identity());

    private final Shape shape;
    private final String expected;
    private final Function<String, Optional<T>> reader;
    private final Function<T, String> writer;

    Syntax(Shape shape, String expected, Function<String, Optional<T>> reader, Function<T, String> writer) {
        this.shape = shape;
        this.expected = expected;
        this.reader = reader;
        this.writer = writer;
    }

    static Syntax<Long> number(long lowest, long highest) {
        return new Syntax<>(
                Shape.NUMBER,
                "a number from " + lowest + " to " + highest,
                text -> parse(text.strip()).filter(number -> number >= lowest && number <= highest),
                Object::toString);
    }

    static Syntax<String> text(int maxLength) {
        return new Syntax<>(
                Shape.TEXT,
                "text of at most " + maxLength + " characters",
                text -> Optional.of(text.isBlank() ? "" : text).filter(kept -> kept.length() <= maxLength),
                Function.identity());
    }

    static Syntax<String> word(String... words) {
        return new Syntax<>(
                Shape.WORD,
                "one of " + String.join(", ", words),
                text -> Arrays.stream(words)
                        .filter(text.strip()::equalsIgnoreCase)
                        .findFirst(),
                Function.identity());
    }

    static <E extends Enum<E>> Syntax<E> word(Class<E> type) {
        Syntax<String> names =
                word(Arrays.stream(type.getEnumConstants()).map(Enum::name).toArray(String[]::new));
        return new Syntax<>(
                Shape.WORD, names.expected, text -> names.read(text).map(name -> Enum.valueOf(type, name)), Enum::name);
    }

    static <T> Syntax<List<T>> list(Syntax<T> item, int most) {
        return new Syntax<>(
                Shape.LIST,
                "at most " + most + " items between commas, each " + item.expected,
                text -> {
                    List<String> parts = text.isBlank() ? List.of() : List.of(text.split(",", most + 1));
                    List<T> items = parts.stream()
                            .flatMap(part -> item.read(part).stream())
                            .toList();
                    return Optional.of(items).filter(all -> all.size() == parts.size() && all.size() <= most);
                },
                items -> items.stream().map(item::write).collect(joining(",")));
    }

    /** Also admits a word, which may be empty, that stands for no value. */
    Syntax<Optional<T>> or(String none) {
        return new Syntax<>(
                shape == Shape.NUMBER ? Shape.WORD : shape,
                expected + ", or " + (none.isEmpty() ? "nothing" : none),
                text -> text.strip().equalsIgnoreCase(none) ? Optional.of(Optional.empty()) : readAsPresent(text),
                value -> value.map(writer).orElse(none));
    }

    public Shape shape() {
        return shape;
    }

    /** Describes the values, to follow "give". */
    public String expected() {
        return expected;
    }

    public String write(T value) {
        return writer.apply(value);
    }

    Optional<T> read(String text) {
        return reader.apply(text);
    }

    private Optional<Optional<T>> readAsPresent(String text) {
        Optional<T> value = read(text);
        return value.isPresent() ? Optional.of(value) : Optional.empty();
    }

    private static Syntax<Boolean> either(Shape shape, String yes, String no) {
        Syntax<String> words = word(yes, no);
        return new Syntax<>(shape, words.expected, text -> words.read(text).map(yes::equals), on -> on ? yes : no);
    }

    private static Optional<Long> parse(String digits) {
        try {
            return Optional.of(Long.parseLong(digits));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }
}
