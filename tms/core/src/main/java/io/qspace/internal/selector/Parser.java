package io.qspace.internal.selector;

import io.qspace.internal.selector.Expression.Calculation;
import io.qspace.internal.selector.Expression.Comparison;
import io.qspace.internal.selector.Expression.Identifier;
import io.qspace.internal.selector.Expression.IsNull;
import io.qspace.internal.selector.Expression.Junction;
import io.qspace.internal.selector.Expression.Literal;
import io.qspace.internal.selector.Expression.Not;
import io.qspace.internal.selector.Expression.TextTest;
import io.qspace.internal.selector.Expression.ValueType;
import io.qspace.internal.selector.Tokens.Kind;
import io.qspace.internal.selector.Tokens.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Parses by recursive descent, and refuses what can be seen to have the wrong type.
 *
 * <pre>
 * disjunction = conjunction {OR conjunction}
 * conjunction = negation {AND negation}
 * negation    = NOT negation | predicate
 * predicate   = sum [relation sum | [NOT] BETWEEN sum AND sum]
 *             | identifier (IS [NOT] NULL | [NOT] IN "(" string {"," string} ")" | [NOT] LIKE string [ESCAPE string])
 * sum         = product {("+" | "-") product}
 * product     = factor {("*" | "/") factor}
 * factor      = ("+" | "-") factor | "(" disjunction ")" | literal | identifier
 * </pre>
 */
final class Parser {
    private static final int MAX_LENGTH = 65_536;
    private static final int MAX_NESTING = 64;

    /** An expression, and where it starts for the sake of errors. */
    private record Operand(Expression expression, int start) {}

    private final Tokens tokens;
    private int nesting;

    private Parser(Tokens tokens) {
        this.tokens = tokens;
    }

    static Expression parse(String text) {
        Tokens tokens = new Tokens(text);
        if (text.length() > MAX_LENGTH) {
            throw tokens.error(MAX_LENGTH, "it has %d characters; use at most %d".formatted(text.length(), MAX_LENGTH));
        }
        Parser parser = new Parser(tokens);
        Operand whole = parser.operand(parser::disjunction);
        tokens.expect(Kind.END, "an operator or the end");
        return parser.as(ValueType.CONDITION, whole);
    }

    private Expression disjunction() {
        return junction("OR", this::conjunction, Junction::or);
    }

    private Expression conjunction() {
        return junction("AND", this::negation, Junction::and);
    }

    private Expression junction(String keyword, Supplier<Expression> term, Function<List<Expression>, Junction> join) {
        List<Operand> terms = new ArrayList<>();
        do {
            terms.add(operand(term));
        } while (tokens.accept(keyword));
        return terms.size() == 1
                ? terms.get(0).expression()
                : join.apply(terms.stream()
                        .map(each -> as(ValueType.CONDITION, each))
                        .toList());
    }

    private Expression negation() {
        return tokens.accept("NOT") ? new Not(as(ValueType.CONDITION, nested(this::negation))) : predicate();
    }

    private Expression predicate() {
        Operand left = operand(this::sum);
        for (Relation relation : Relation.values()) {
            if (tokens.accept(relation.symbol)) {
                return comparison(left, relation, operand(this::sum));
            }
        }
        if (tokens.accept("IS")) {
            boolean negated = tokens.accept("NOT");
            tokens.expect("NULL");
            return negatedIf(negated, new IsNull(identifier(left, "IS")));
        }
        boolean negated = tokens.accept("NOT");
        if (tokens.accept("BETWEEN")) {
            return between(left, negated);
        }
        if (tokens.accept("IN")) {
            return negatedIf(negated, new TextTest(identifier(left, "IN"), strings()::contains));
        }
        if (tokens.accept("LIKE")) {
            return negatedIf(negated, new TextTest(identifier(left, "LIKE"), pattern()));
        }
        if (negated) {
            throw tokens.expected("BETWEEN, IN or LIKE");
        }
        return left.expression();
    }

    private Expression comparison(Operand left, Relation relation, Operand right) {
        return relation.needsNumbers()
                ? new Comparison(as(ValueType.NUMBER, left), relation, as(ValueType.NUMBER, right))
                : new Comparison(left.expression(), relation, right.expression());
    }

    private Expression between(Operand value, boolean negated) {
        Expression low = comparison(value, negated ? Relation.LESS : Relation.AT_LEAST, operand(this::sum));
        tokens.expect("AND");
        Expression high = comparison(value, negated ? Relation.GREATER : Relation.AT_MOST, operand(this::sum));
        return negated ? Junction.or(List.of(low, high)) : Junction.and(List.of(low, high));
    }

    private Set<String> strings() {
        Set<String> strings = new HashSet<>();
        tokens.expect("(");
        do {
            strings.add(string().text());
        } while (tokens.accept(","));
        tokens.expect(")");
        return strings;
    }

    private LikePattern pattern() {
        Token pattern = string();
        int escape = LikePattern.NO_ESCAPE;
        if (tokens.accept("ESCAPE")) {
            Token given = string();
            if (given.text().codePoints().count() != 1) {
                throw tokens.error(given.start(), "ESCAPE takes exactly one character");
            }
            escape = given.text().codePointAt(0);
        }
        try {
            return new LikePattern(pattern.text(), escape);
        } catch (IllegalArgumentException e) {
            throw tokens.error(pattern.start(), String.valueOf(e.getMessage()));
        }
    }

    private Expression sum() {
        return calculation("+", "-", this::product);
    }

    private Expression product() {
        return calculation("*", "/", this::factor);
    }

    private Expression calculation(String operator, String inverse, Supplier<Expression> term) {
        Operand first = operand(term);
        List<Calculation.Step> steps = new ArrayList<>();
        for (Token next = tokens.peek(); tokens.accept(operator) || tokens.accept(inverse); next = tokens.peek()) {
            steps.add(new Calculation.Step(next.text().charAt(0), as(ValueType.NUMBER, operand(term))));
        }
        return steps.isEmpty() ? first.expression() : new Calculation(as(ValueType.NUMBER, first), steps);
    }

    private Expression factor() {
        Token token = tokens.peek();
        if (tokens.accept("-") || tokens.accept("+")) {
            return signed(token.text().equals("-"));
        }
        if (tokens.accept("(")) {
            Expression inner = nested(this::disjunction).expression();
            tokens.expect(")");
            return inner;
        }
        if (tokens.accept("TRUE") || tokens.accept("FALSE")) {
            return new Literal(token.text().equals("TRUE"));
        }
        if (token.kind() == Kind.NUMBER) {
            return number(false);
        }
        if (token.kind() == Kind.STRING) {
            return new Literal(string().text());
        }
        String name = tokens.expect(Kind.IDENTIFIER, "a name or a value").text();
        return new Identifier(name, MessageFields.named(name));
    }

    private Expression signed(boolean negative) {
        if (tokens.peek().kind() == Kind.NUMBER) {
            return number(negative);
        }
        Expression magnitude = as(ValueType.NUMBER, nested(this::factor));
        return new Calculation(magnitude, List.of(new Calculation.Step('*', new Literal(negative ? -1L : 1L))));
    }

    private Expression number(boolean negative) {
        Token token = tokens.expect(Kind.NUMBER, "a number");
        try {
            return new Literal(Numbers.parse(token.text(), negative));
        } catch (NumberFormatException e) {
            throw tokens.error(token.start(), "the number is out of range, or starts with 0 and is not octal");
        }
    }

    private Token string() {
        return tokens.expect(Kind.STRING, "a string in single quotes");
    }

    private Operand operand(Supplier<Expression> rule) {
        int start = tokens.peek().start();
        return new Operand(rule.get(), start);
    }

    private Operand nested(Supplier<Expression> rule) {
        if (++nesting > MAX_NESTING) {
            throw tokens.error(tokens.peek().start(), "it nests more than " + MAX_NESTING + " deep; flatten it");
        }
        Operand operand = operand(rule);
        nesting--;
        return operand;
    }

    private Expression as(ValueType wanted, Operand operand) {
        ValueType found = operand.expression().type();
        if (found != wanted && found != ValueType.ANY) {
            throw tokens.error(
                    operand.start(), ("expected a " + wanted + " but found a " + found).toLowerCase(Locale.ROOT));
        }
        return operand.expression();
    }

    private Expression identifier(Operand operand, String keyword) {
        if (!(operand.expression() instanceof Identifier)) {
            throw tokens.error(operand.start(), "expected the name of a header or property before " + keyword);
        }
        return operand.expression();
    }

    private static Expression negatedIf(boolean negated, Expression condition) {
        return negated ? new Not(condition) : condition;
    }
}
