package io.qspace.internal.server.qmadmin;

import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.TuxedoAttributes;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** What a script declares about a space, and the attribute that keeps each. Only the error queue and pages have effect. */
final class SpaceParameters {
    private static final int PAGES_PER_UNIT = 4;

    private record Declared<T>(Parameter<T> parameter, Attribute<T> attribute, String label) {
        Definition applyTo(Definition space, Arguments arguments) {
            return arguments
                    .find(parameter)
                    .map(value -> space.with(attribute, value))
                    .orElse(space);
        }

        String shown(Definition space) {
            return Values.orNone(attribute.syntax().write(space.get(attribute)));
        }
    }

    private static final Declared<Long> PAGES = new Declared<>(
            Parameter.required(
                    "pages",
                    "Size of queue space in pages",
                    Values.size("The number of pages").andThen(pages -> pages - pages % PAGES_PER_UNIT)),
            ObjectAttributes.PAGES,
            "Pages");
    private static final Declared<Long> KEY = count("ipckey", "IPC key", TuxedoAttributes.IPCKEY);
    private static final Declared<Long> QUEUES = count("queues", "Queues", TuxedoAttributes.QUEUES);
    private static final Declared<Long> TRANSACTIONS =
            count("trans", "Concurrent transactions", TuxedoAttributes.TRANSACTIONS);
    private static final Declared<Long> PROCESSES = count("procs", "Concurrent processes", TuxedoAttributes.PROCESSES);
    private static final Declared<Long> MESSAGES = count("messages", "Messages", TuxedoAttributes.MESSAGES);
    private static final Declared<String> ERROR_QUEUE = new Declared<>(
            new Parameter<>(
                    Parameter.Kind.DEFAULTED,
                    "errorq",
                    "Error queue [none]",
                    text -> Values.isNone(text) ? "" : Values.queueName(text)),
            ObjectAttributes.DEADQ,
            "Error queue");
    private static final Declared<Boolean> INITIALIZE = new Declared<>(
            Parameter.defaulted("inityn", "Initialize extents (y or n) [n]", Values::yesOrNo),
            TuxedoAttributes.INITIALIZE,
            "Initialize extents");
    private static final Declared<Long> BLOCKING = new Declared<>(
            Parameter.defaulted("blocking", "Blocking factor [16]", Values.size("The blocking factor")),
            TuxedoAttributes.BLOCKING,
            "Blocking factor");

    private static final List<Declared<Long>> OPTIONS = List.of(
            option('A', "actions", "Actions", TuxedoAttributes.ACTIONS),
            option('H', "handles", "Handles", TuxedoAttributes.HANDLES),
            option('C', "cursors", "Cursors", TuxedoAttributes.CURSORS),
            option('O', "owners", "Owners", TuxedoAttributes.OWNERS),
            option('Q', "tmp_queues", "Temporary queues", TuxedoAttributes.TEMPORARY_QUEUES),
            option('f', "filter_memory", "Filter memory", TuxedoAttributes.FILTER_MEMORY),
            option('o', "overflow_memory", "Overflow memory", TuxedoAttributes.OVERFLOW_MEMORY),
            new Declared<>(
                    Parameter.option('n', "memory[b|B]", SpaceParameters::memoryPages),
                    TuxedoAttributes.MEMORY_PAGES,
                    "Non-persistent memory in pages"));

    private static final List<Declared<?>> IN_ORDER =
            List.of(KEY, PAGES, QUEUES, TRANSACTIONS, PROCESSES, MESSAGES, ERROR_QUEUE, INITIALIZE, BLOCKING);

    /** What qspacechange takes after the name. An empty answer keeps what there is. */
    private static final List<Declared<?>> CHANGEABLE = Stream.<Declared<?>>of(
                    KEY, TRANSACTIONS, PROCESSES, MESSAGES, ERROR_QUEUE, INITIALIZE, BLOCKING)
            .<Declared<?>>map(SpaceParameters::changeable)
            .toList();

    static final Parameter<Long> PAGE_COUNT = PAGES.parameter();
    static final Parameter<Long> MESSAGE_COUNT = MESSAGES.parameter();
    static final List<Parameter<?>> DASHED = parametersOf(OPTIONS);
    static final List<Parameter<?>> OF_CREATE = parametersOf(IN_ORDER);
    static final List<Parameter<?>> OF_CHANGE = parametersOf(CHANGEABLE);
    static final List<Parameter<?>> OF_SIZE = parametersOf(List.of(PAGES, QUEUES, TRANSACTIONS, PROCESSES, MESSAGES));

    private SpaceParameters() {}

    /** Returns the attributes that a command gave. */
    static Definition given(Arguments arguments) {
        Definition space = Definition.of(ObjectKind.SPACE, "");
        for (Declared<?> declared : Stream.of(OPTIONS, IN_ORDER, CHANGEABLE)
                .<Declared<?>>flatMap(List::stream)
                .toList()) {
            space = declared.applyTo(space, arguments);
        }
        return space;
    }

    static void print(Definition space, Screen screen) throws IOException {
        for (Declared<?> declared : IN_ORDER) {
            screen.printField(declared.label(), declared.shown(space));
        }
        for (Declared<Long> option : OPTIONS) {
            if (space.get(option.attribute()) > 0) {
                screen.printField(option.label(), option.shown(space));
            }
        }
    }

    private static Declared<Long> count(String name, String label, Attribute<Long> attribute) {
        return new Declared<>(Parameter.required(name, label, Values.size(label)), attribute, label);
    }

    private static Declared<Long> option(char letter, String value, String label, Attribute<Long> attribute) {
        return new Declared<>(Parameter.option(letter, value, Values.size(label)), attribute, label);
    }

    private static <T> Declared<T> changeable(Declared<T> declared) {
        Parameter<T> original = declared.parameter();
        return new Declared<>(
                Parameter.defaulted(original.name(), declared.label() + " [unchanged]", original.reader()),
                declared.attribute(),
                declared.label());
    }

    private static long memoryPages(String text) {
        if (!text.matches("[0-9]{1,12}[bB]?")) {
            throw Values.bad("The non-persistent memory", text, "a number, and then b for bytes or B for blocks");
        }
        long amount = Long.parseLong(text.replaceFirst("[bB]", ""));
        return text.endsWith("b") ? amount / ObjectAttributes.PAGE_BYTES : amount;
    }

    private static List<Parameter<?>> parametersOf(List<? extends Declared<?>> declared) {
        return declared.stream().<Parameter<?>>map(Declared::parameter).toList();
    }
}
