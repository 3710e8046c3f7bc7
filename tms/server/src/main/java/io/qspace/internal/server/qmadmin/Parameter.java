package io.qspace.internal.server.qmadmin;

import java.util.function.Function;

/**
 * One argument of a command.
 *
 * @param name what the help calls it, or for an option a dash and its letter
 * @param label the prompt; for an option, what the help calls its value, or empty if it takes none
 * @param reader refuses a bad value with a {@link Refusal}
 */
record Parameter<T>(Kind kind, String name, String label, Function<String, T> reader) {
    enum Kind {
        /** Prompted for until there is an answer. */
        REQUIRED,
        /** Prompted for, and an empty answer leaves it out. */
        DEFAULTED,
        /** Like {@link #DEFAULTED}, but any text is an answer, and empty quotes are an empty text. */
        TEXT,
        /** Never prompted for. */
        OPTIONAL,
        /** Given after its letter, anywhere on the line, and never prompted for. */
        OPTION
    }

    static <T> Parameter<T> required(String name, String prompt, Function<String, T> reader) {
        return new Parameter<>(Kind.REQUIRED, name, prompt, reader);
    }

    static <T> Parameter<T> defaulted(String name, String prompt, Function<String, T> reader) {
        return new Parameter<>(Kind.DEFAULTED, name, prompt, reader);
    }

    static <T> Parameter<T> optional(String name, Function<String, T> reader) {
        return new Parameter<>(Kind.OPTIONAL, name, name, reader);
    }

    static <T> Parameter<T> option(char letter, String value, Function<String, T> reader) {
        return new Parameter<>(Kind.OPTION, "-" + letter, value, reader);
    }

    static Parameter<Boolean> flag(char letter) {
        return option(letter, "", none -> true);
    }

    boolean isPrompted() {
        return kind != Kind.OPTIONAL && kind != Kind.OPTION;
    }

    String usage() {
        if (kind == Kind.OPTION) {
            return "[" + (name + " " + label).strip() + "]";
        }
        return kind == Kind.OPTIONAL ? "[" + name + "]" : name;
    }
}
