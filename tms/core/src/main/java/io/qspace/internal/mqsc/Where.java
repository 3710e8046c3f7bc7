package io.qspace.internal.mqsc;

import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.mqsc.Clause.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The one condition that a DISPLAY may have. An object that lacks the field does not meet it. */
record Where(String field, Operator operator, String value) implements Predicate<Map<String, String>> {
    enum Operator {
        LT,
        GT,
        EQ,
        NE,
        LE,
        GE,
        /** Like, and not like, a generic value. */
        LK,
        NL,
        /** A list contains, or excludes, a value; and the same for a generic one. */
        CT,
        EX,
        CTG,
        EXG
    }

    private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,18}");

    static Where parse(Clause clause, View view) {
        List<Value> parts = clause.list();
        if (parts.size() != 3) {
            throw clause.error("WHERE takes an attribute, an operator and a value, as in WHERE(CURDEPTH GT 0)");
        }
        String field =
                parts.get(0).text().equals("TARGQ") ? "TARGET" : parts.get(0).text();
        Shape shape = view.shapes().get(field);
        if (shape == null) {
            String advice =
                    Spelling.advice(field, view.shapes().keySet(), "give an attribute that DISPLAY with ALL shows");
            throw new SyntaxError(parts.get(0).at(), "WHERE cannot test " + SyntaxError.cite(field) + "; " + advice);
        }
        String[] operators = Arrays.stream(Operator.values()).map(Enum::name).toArray(String[]::new);
        Operator operator = Operator.valueOf(
                new Clause("the operator", clause.at(), Optional.of(List.of(parts.get(1)))).word(operators));
        Value given = parts.get(2);
        String value = given.text().stripTrailing();
        if (shape == Shape.NUMBER && !NUMBER.matcher(value).matches()) {
            throw new SyntaxError(given.at(), field + " is a number; compare it with one");
        }
        if (shape == Shape.FLAG) {
            value = new Clause(field, given.at(), Optional.of(List.of(given))).word("YES", "NO");
        }
        return new Where(field, operator, shape == Shape.WORD ? value.toUpperCase(Locale.ROOT) : value);
    }

    @Override
    public boolean test(Map<String, String> fields) {
        String actual = fields.get(field);
        if (actual == null) {
            return false;
        }
        return switch (operator) {
            case LT -> compare(actual) < 0;
            case GT -> compare(actual) > 0;
            case EQ -> compare(actual) == 0;
            case NE -> compare(actual) != 0;
            case LE -> compare(actual) <= 0;
            case GE -> compare(actual) >= 0;
            case LK -> isLike(actual);
            case NL -> !isLike(actual);
            case CT -> Catalog.items(actual).contains(value);
            case EX -> !Catalog.items(actual).contains(value);
            case CTG -> Catalog.items(actual).stream().anyMatch(this::isLike);
            case EXG -> Catalog.items(actual).stream().noneMatch(this::isLike);
        };
    }

    private int compare(String actual) {
        // UNCOM is a count that is shown as NO when it is 0, and that MQ compares with YES.
        String shown = field.equals("UNCOM") && actual.equals("NO") ? "0" : actual;
        if (field.equals("UNCOM") && value.equals("YES")) {
            return shown.equals("0") ? -1 : 0;
        }
        return NUMBER.matcher(shown).matches() && NUMBER.matcher(value).matches()
                ? Long.compare(Long.parseLong(shown), Long.parseLong(value))
                : actual.compareTo(value);
    }

    private boolean isLike(String actual) {
        return Schema.matches(value, actual);
    }
}
