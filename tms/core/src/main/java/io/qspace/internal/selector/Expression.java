package io.qspace.internal.selector;

import io.qspace.api.Delivery;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A node of a parsed selector. Chains of operators are lists, so that a long selector does not make a deep tree. */
sealed interface Expression {
    /** What the parser can tell of a value. A field may turn out to be anything. */
    enum ValueType {
        CONDITION,
        NUMBER,
        STRING,
        ANY
    }

    /** Returns a boolean, a number, a string, or null for SQL's unknown. */
    @Nullable
    Object evaluate(Delivery message);

    default ValueType type() {
        return ValueType.CONDITION;
    }

    /** Returns the text that this field must equal for the expression to be true. */
    default Optional<String> requiredText(String field) {
        return Optional.empty();
    }

    record Literal(Object value) implements Expression {
        @Override
        public Object evaluate(Delivery message) {
            return value;
        }

        @Override
        public ValueType type() {
            if (value instanceof Number) {
                return ValueType.NUMBER;
            }
            return value instanceof String ? ValueType.STRING : ValueType.CONDITION;
        }
    }

    record Identifier(String name, MessageFields.Field field) implements Expression {
        @Override
        public @Nullable Object evaluate(Delivery message) {
            return field.read(message);
        }

        @Override
        public ValueType type() {
            return ValueType.ANY;
        }
    }

    /** AND, which one false term decides, or OR, which one true term decides. */
    record Junction(boolean decidedBy, List<Expression> terms) implements Expression {
        static Junction and(List<Expression> terms) {
            return new Junction(false, terms);
        }

        static Junction or(List<Expression> terms) {
            return new Junction(true, terms);
        }

        @Override
        public @Nullable Object evaluate(Delivery message) {
            Boolean result = !decidedBy;
            for (Expression term : terms) {
                if (!(term.evaluate(message) instanceof Boolean value)) {
                    result = null;
                } else if (value == decidedBy) {
                    return value;
                }
            }
            return result;
        }

        @Override
        public Optional<String> requiredText(String field) {
            return decidedBy
                    ? Optional.empty()
                    : terms.stream()
                            .flatMap(term -> term.requiredText(field).stream())
                            .findFirst();
        }
    }

    record Not(Expression operand) implements Expression {
        @Override
        public @Nullable Object evaluate(Delivery message) {
            return operand.evaluate(message) instanceof Boolean value ? !value : null;
        }
    }

    record IsNull(Expression operand) implements Expression {
        @Override
        public Object evaluate(Delivery message) {
            return operand.evaluate(message) == null;
        }
    }

    /** IN or LIKE. */
    record TextTest(Expression operand, Predicate<String> test) implements Expression {
        @Override
        public @Nullable Object evaluate(Delivery message) {
            Object value = operand.evaluate(message);
            return value == null ? null : value instanceof String text && test.test(text);
        }
    }

    record Comparison(Expression left, Relation relation, Expression right) implements Expression {
        @Override
        public @Nullable Object evaluate(Delivery message) {
            Object first = left.evaluate(message);
            Object second = right.evaluate(message);
            return (first == null || second == null) ? null : relation.holds(first, second);
        }

        @Override
        public Optional<String> requiredText(String field) {
            return relation == Relation.EQUAL
                    ? textFor(field, left, right).or(() -> textFor(field, right, left))
                    : Optional.empty();
        }

        private static Optional<String> textFor(String field, Expression name, Expression value) {
            return name instanceof Identifier identifier
                            && identifier.name().equals(field)
                            && value instanceof Literal literal
                            && literal.value() instanceof String text
                    ? Optional.of(text)
                    : Optional.empty();
        }
    }

    /** Operators of one precedence, applied from left to right. */
    record Calculation(Expression first, List<Step> steps) implements Expression {
        record Step(char operator, Expression operand) {}

        @Override
        public @Nullable Object evaluate(Delivery message) {
            Object result = first.evaluate(message);
            for (Step step : steps) {
                if (!(result instanceof Number left && step.operand().evaluate(message) instanceof Number right)) {
                    return null;
                }
                result = Numbers.calculate(left, step.operator(), right);
            }
            return result;
        }

        @Override
        public ValueType type() {
            return ValueType.NUMBER;
        }
    }
}
