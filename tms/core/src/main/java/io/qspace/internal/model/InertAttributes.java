package io.qspace.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The attributes of IBM MQ that are kept and displayed, and have no meaning here. The resource is their table. */
final class InertAttributes {
    private static final String TABLE = "inert-attributes.txt";
    private static final List<Row> ROWS = load();

    /** One attribute of one kind. It applies to all subtypes if none is named. */
    private record Row(ObjectKind kind, List<String> subtypes, String line) {
        String name() {
            return line.substring(0, line.indexOf(' '));
        }

        Attribute<?> attribute() {
            String[] columns = BLANKS.split(line, -1);
            return Attribute.inert(columns[0], syntaxOf(columns[1]), columns.length > 2 ? columns[2] : "");
        }
    }

    private static final Pattern BLANKS = Pattern.compile(" +");

    private InertAttributes() {}

    static List<Attribute<?>> of(ObjectKind kind) {
        return ROWS.stream()
                .filter(row -> row.kind == kind)
                .<Attribute<?>>map(Row::attribute)
                .toList();
    }

    /** Returns the names of the attributes that only other subtypes of a kind have. */
    static Set<String> foreignTo(ObjectKind kind, String subtype) {
        return ROWS.stream()
                .filter(row -> row.kind == kind && !row.subtypes.isEmpty() && !row.subtypes.contains(subtype))
                .map(Row::name)
                .collect(toSet());
    }

    private static List<Row> load() {
        List<Row> rows = new ArrayList<>();
        try (InputStream table = Objects.requireNonNull(InertAttributes.class.getResourceAsStream(TABLE), TABLE)) {
            List<Row> section = List.of();
            for (String line : new String(table.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith("[")) {
                    section = sectionOf(line);
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    for (Row owner : section) {
                        rows.add(new Row(owner.kind, owner.subtypes, line));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private static List<Row> sectionOf(String heading) {
        List<Row> owners = new ArrayList<>();
        for (String owner : heading.substring(1, heading.length() - 1).split(" ", -1)) {
            List<String> words = List.of(owner.replace(':', ',').split(",", -1));
            owners.add(new Row(
                    ObjectKind.withKeyword(words.get(0)).orElseThrow(), words.subList(1, words.size()), heading));
        }
        return owners;
    }

    private static Syntax<?> syntaxOf(String values) {
        int star = values.indexOf('*');
        if (star >= 0) {
            return Syntax.list(syntaxOf(values.substring(0, star)), Integer.parseInt(values.substring(star + 1)));
        }
        if (values.startsWith("text(")) {
            return Syntax.text(Integer.parseInt(values.substring("text(".length(), values.length() - 1)));
        }
        return switch (values) {
            case "flag" -> Syntax.FLAG;
            case "name" -> Syntax.NAME;
            default -> choice(values.split("\\|", -1));
        };
    }

    private static Syntax<?> choice(String[] choices) {
        String[] range = choices[0].split("\\.\\.", -1);
        if (range.length == 1) {
            return Syntax.word(choices);
        }
        Syntax<Long> number = Syntax.number(Long.parseLong(range[0]), Long.parseLong(range[1]));
        if (choices.length == 1) {
            return number;
        }
        Syntax<String> words = Syntax.word(Arrays.copyOfRange(choices, 1, choices.length));
        return new Syntax<>(
                Syntax.Shape.WORD,
                number.expected() + ", or " + words.expected(),
                text -> number.read(text).map(number::write).or(() -> words.read(text)),
                Function.identity());
    }
}
