package io.qspace.internal.mqsc;

import static java.util.stream.Collectors.joining;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.mqsc.Clause.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A command's clauses after its object. They are taken one by one, so that any left over is an error. */
final class Parameters {
    private final Map<String, Clause> left = new LinkedHashMap<>();
    private final List<Clause> repeated = new ArrayList<>();
    private final Set<String> known = new HashSet<>();
    private final Clause object;

    Parameters(Clause object, List<Clause> clauses) {
        this.object = object;
        for (Clause clause : clauses) {
            String keyword = clause.keyword().equals("TARGQ") ? "TARGET" : clause.keyword();
            if (left.putIfAbsent(keyword, clause) != null) {
                repeated.add(clause);
            }
        }
    }

    Optional<Clause> take(String keyword) {
        known.add(keyword);
        return Optional.ofNullable(left.remove(keyword));
    }

    Clause require(String keyword) {
        return take(keyword).orElseThrow(() -> missing(keyword));
    }

    /** Looks at a clause and leaves it. */
    Optional<Clause> peek(String keyword) {
        return Optional.ofNullable(left.get(keyword));
    }

    /** Takes a keyword that may have NO before it. */
    Optional<Boolean> flag(String keyword) {
        Optional<Clause> yes = take(keyword);
        Optional<Clause> no = take("NO" + keyword);
        if (yes.isPresent() && no.isPresent()) {
            throw new SyntaxError(
                    Math.max(yes.get().at(), no.get().at()),
                    "%s and NO%s are both given; remove one".formatted(keyword, keyword));
        }
        yes.or(() -> no).ifPresent(Clause::requireBare);
        return yes.or(() -> no).map(any -> yes.isPresent());
    }

    boolean isSet(String flag) {
        return flag(flag).orElse(false);
    }

    boolean saysYes(String keyword) {
        return take(keyword).map(clause -> clause.word("YES", "NO")).equals(Optional.of("YES"));
    }

    /** Takes keywords that MQ has and that make no difference here. */
    void ignore(String... keywords) {
        Arrays.stream(keywords).forEach(this::take);
    }

    void ignoreAll() {
        left.clear();
        repeated.clear();
    }

    /** Takes the attributes of a kind of object, and returns their values as they are stored. */
    Map<String, String> attributes(ObjectKind kind) {
        Map<String, String> values = new TreeMap<>();
        Schema.attributesOf(kind).forEach((name, attribute) -> {
            if (attribute.syntax().shape() == Shape.FLAG) {
                flag(name).ifPresent(on -> values.put(name, on ? "YES" : "NO"));
            } else {
                take(name).ifPresent(clause -> values.put(name, valueOf(clause, attribute)));
            }
        });
        return values;
    }

    /** Refuses whatever has not been taken. */
    void finish() {
        if (!repeated.isEmpty()) {
            throw repeated.get(0).error(repeated.get(0).keyword() + " is given twice; remove one");
        }
        left.values().stream().findFirst().ifPresent(clause -> {
            throw clause.error("%s is no parameter of this command; %s"
                    .formatted(clause.keyword(), Spelling.advice(clause.keyword(), known, "check the spelling")));
        });
    }

    SyntaxError missing(String what) {
        return object.error("this command needs " + what + "; add it");
    }

    static String valueOf(Clause clause, Attribute<?> attribute) {
        List<Value> values = attribute.syntax().shape() == Shape.LIST ? clause.list() : List.of(clause.value());
        return canonical(
                attribute,
                new Value(
                        values.stream().map(Value::text).collect(joining(",")),
                        values.isEmpty() ? clause.at() : values.get(0).at()));
    }

    static String canonical(Attribute<?> attribute, Value value) {
        try {
            return attribute.canonical(value.text());
        } catch (QSpaceException e) {
            throw new SyntaxError(value.at(), String.valueOf(e.getMessage()));
        }
    }
}
