package io.qspace.internal.selector;

/** A comparison operator. Between values of unlike types none holds, not even {@code <>}. */
enum Relation {
    EQUAL("="),
    UNEQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    final String symbol;

    Relation(String symbol) {
        this.symbol = symbol;
    }

    boolean needsNumbers() {
        return this != EQUAL && this != UNEQUAL;
    }

    boolean holds(Object left, Object right) {
        if (left instanceof Number first && right instanceof Number second) {
            double order = Numbers.order(first, second);
            return switch (this) {
                case EQUAL -> order == 0;
                case UNEQUAL -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
            };
        }
        return !needsNumbers() && left.getClass() == right.getClass() && left.equals(right) == (this == EQUAL);
    }
}
