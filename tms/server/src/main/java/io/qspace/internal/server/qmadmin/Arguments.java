package io.qspace.internal.server.qmadmin;

import static java.util.stream.Collectors.joining;

import io.qspace.api.QSpaceException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The values that one command was given, and where each stood. */
final class Arguments {
    private record Given(Object value, String text, Place place) {}

    private final Place command;
    private final Map<Parameter<?>, Given> given = new LinkedHashMap<>();

    Arguments(Place command) {
        this.command = command;
    }

    /** Reads a value, or refuses it at its place. */
    void put(Parameter<?> parameter, String text, Place place) {
        try {
            given.put(parameter, new Given(parameter.reader().apply(text), text, place));
        } catch (Refusal | QSpaceException e) {
            throw new Refusal(place, String.valueOf(e.getMessage()));
        }
    }

    @SuppressWarnings("unchecked") // The parameter's own reader made the value.
    <T> Optional<T> find(Parameter<T> parameter) {
        return Optional.ofNullable(given.get(parameter)).map(found -> (T) found.value());
    }

    <T> T get(Parameter<T> required) {
        return find(required).orElseThrow();
    }

    boolean has(Parameter<?> parameter) {
        return given.containsKey(parameter);
    }

    boolean isEmpty() {
        return given.isEmpty();
    }

    /** Returns where a value stood, or where the command did if it has none. */
    Place placeOf(Parameter<?> parameter) {
        Given found = given.get(parameter);
        return found == null ? command : found.place();
    }

    Place place() {
        return command;
    }

    /** Returns the arguments much as they were written. */
    @Override
    public String toString() {
        return given.entrySet().stream()
                .map(each -> (each.getKey().kind() == Parameter.Kind.OPTION
                                ? each.getKey().name() + " "
                                : "")
                        + each.getValue().text())
                .collect(joining(" "));
    }
}
