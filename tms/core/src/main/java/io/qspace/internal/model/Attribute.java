package io.qspace.internal.model;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/**
 * One setting of an object.
 *
 * @param name in upper case, and MQSC's keyword if it has one
 * @param initial the value of an object that never had it set; stored objects rely on it, so it never changes
 * @param inert it is kept and displayed, and has no meaning here
 */
public record Attribute<T>(String name, Syntax<T> syntax, String initial, boolean inert) {
    static <T> Attribute<T> of(String name, Syntax<T> syntax, String initial) {
        return new Attribute<>(name, syntax, initial, false);
    }

    static <T> Attribute<T> inert(String name, Syntax<T> syntax, String initial) {
        return new Attribute<>(name, syntax, initial, true);
    }

    /** Reads a value, refusing a bad one with {@link Reason#INVALID_ARGUMENT}. */
    public T read(String text) {
        return syntax.read(text).orElseThrow(() -> {
            String shown = text.length() > 60 ? text.substring(0, 60) + "..." : text;
            return new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "%s cannot be '%s'; give %s".formatted(name, Schema.shown(name, shown), syntax.expected()));
        });
    }

    /** Returns a value as it is stored. */
    public String canonical(String text) {
        return syntax.write(read(text));
    }
}
