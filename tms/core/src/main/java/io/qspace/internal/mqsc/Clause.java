package io.qspace.internal.mqsc;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A keyword, and what follows it in parentheses.
 *
 * @param keyword in upper case
 * @param at its offset in the command's text
 * @param values empty if it has no parentheses
 */
record Clause(String keyword, int at, Optional<List<Value>> values) {
    /** A string without its quotes, or a word in upper case. */
    record Value(String text, int at) {}

    List<Value> list() {
        return values.orElseThrow(() -> error(keyword + " needs a value in parentheses"));
    }

    /** Returns the one value, which is blank if the parentheses are empty. */
    Value value() {
        List<Value> all = list();
        if (all.size() > 1) {
            throw new SyntaxError(
                    all.get(1).at, keyword + " takes one value; put text that has blanks or commas in single quotes");
        }
        return all.isEmpty() ? new Value("", at) : all.get(0);
    }

    /** Returns the value, which must be one of these words. */
    String word(String... words) {
        Value given = value();
        return Arrays.stream(words)
                .filter(given.text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new SyntaxError(
                        given.at,
                        "%s cannot be '%s'; give one of %s"
                                .formatted(keyword, SyntaxError.cite(given.text), String.join(", ", words))));
    }

    void requireBare() {
        if (values.isPresent()) {
            throw error(keyword + " takes no value; remove the parentheses");
        }
    }

    SyntaxError error(String cause) {
        return new SyntaxError(at, cause);
    }
}
