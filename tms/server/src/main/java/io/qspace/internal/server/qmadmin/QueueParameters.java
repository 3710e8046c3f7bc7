package io.qspace.internal.server.qmadmin;

import static io.qspace.internal.model.QueueAttributes.BOTHRESH;
import static io.qspace.internal.model.QueueAttributes.DEFEXPRY;
import static io.qspace.internal.model.QueueAttributes.DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.OUTORDER;
import static io.qspace.internal.model.QueueAttributes.RETRYDLY;

import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Level;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.Threshold;
import io.qspace.internal.server.tool.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The arguments of qcreate and qchange, and the attributes that they become. */
final class QueueParameters {
    private static final long PRIORITY_50 = 4;
    private static final Level ALL_OF_SPACE = new Level(100, '%');

    /** A low level, whose unit may be left to its high one. */
    private record Low(long amount, Optional<Character> unit) {}

    private record Triple(Level high, Low low, String command) {}

    private static final Parameter<Boolean> PERSISTENCE =
            Parameter.option('d', "persist|nonpersist", Values::persistence);
    private static final Parameter<Triple> NON_PERSISTENT =
            Parameter.option('n', "high,low,cmd", QueueParameters::triple);
    private static final Parameter<Optional<Long>> EXPIRY = Parameter.option(
            'e',
            "+seconds|none",
            text -> Values.isNone(text)
                    ? Optional.empty()
                    : Optional.of(Times.relative(text).toMillis()));

    static final List<Parameter<?>> OPTIONS = List.of(PERSISTENCE, NON_PERSISTENT, EXPIRY);
    static final Parameter<List<Order>> ORDER = Parameter.defaulted(
            "order", "Queue order (priority, time, expiration, fifo, lifo) [fifo]", QueueParameters::order);
    static final QueueParameters OF_CREATE = new QueueParameters(standard -> " [" + standard + "]");
    static final QueueParameters OF_CHANGE = new QueueParameters(standard -> " [unchanged]");

    private final Parameter<List<String>> outOfOrder;
    private final Parameter<Long> retries;
    private final Parameter<Long> delay;
    private final Parameter<Level> high;
    private final Parameter<Low> low;
    private final Parameter<String> command;

    private QueueParameters(UnaryOperator<String> ifEmpty) {
        outOfOrder = Parameter.defaulted(
                "out-of-order",
                "Out-of-order enqueuing (top, msgid, none)" + ifEmpty.apply("none"),
                QueueParameters::outOfOrder);
        retries = Parameter.defaulted(
                "retries",
                "Retries" + ifEmpty.apply("0"),
                Values.number("The number of retries", 0, Integer.MAX_VALUE));
        delay = Parameter.defaulted(
                "delay",
                "Retry delay in seconds" + ifEmpty.apply("0"),
                Values.number("The retry delay", 0, Integer.MAX_VALUE));
        high = Parameter.defaulted(
                "high",
                "High limit (b bytes, B blocks, % of the space, m messages)" + ifEmpty.apply("100%"),
                QueueParameters::high);
        low = Parameter.defaulted("low", "Low limit" + ifEmpty.apply("0"), QueueParameters::low);
        command = new Parameter<>(
                Parameter.Kind.TEXT, "cmd", "Threshold command" + ifEmpty.apply("none"), QueueParameters::command);
    }

    List<Parameter<?>> positionals() {
        return List.of(outOfOrder, retries, delay, high, low, command);
    }

    /** Returns a queue as Tuxedo makes one when every answer is empty. */
    static Definition standard(String name, List<Order> order) {
        return NativeDefinitions.ordered(Definition.of(ObjectKind.LOCAL_QUEUE, name), order)
                .with(QueueAttributes.MAXDEPTH, QueueAttributes.UNLIMITED)
                .with(QueueAttributes.DEFPRTY, PRIORITY_50)
                .with(DEFPSIST, true)
                .with(DEFEXPRY, Optional.empty())
                .with(OUTORDER, List.of())
                .with(BOTHRESH, 1L)
                .with(RETRYDLY, List.of(0L))
                .with(Threshold.MAIN.high(), Optional.of(ALL_OF_SPACE))
                .with(Threshold.MAIN.low(), Optional.of(new Level(0, '%')));
    }

    /** Returns the attributes that the arguments change in a queue, and no others. */
    Definition changes(Definition queue, Arguments arguments) {
        Definition changes = Definition.of(queue.kind(), queue.name());
        changes = with(changes, DEFPSIST, arguments.find(PERSISTENCE));
        changes = with(changes, DEFEXPRY, arguments.find(EXPIRY));
        changes = with(changes, OUTORDER, arguments.find(outOfOrder));
        changes = with(
                changes,
                BOTHRESH,
                arguments.find(retries).map(count -> Math.min(count + 1, QueueAttributes.UNLIMITED)));
        changes = with(changes, RETRYDLY, arguments.find(delay).map(seconds -> List.of(seconds * 1000)));
        changes = with(changes, Threshold.MAIN.command(), arguments.find(command));
        if (arguments.has(high) || arguments.has(low)) {
            Level top = arguments
                    .find(high)
                    .or(() -> queue.get(Threshold.MAIN.high()))
                    .orElse(ALL_OF_SPACE);
            long kept = queue.get(Threshold.MAIN.low())
                    .filter(old -> old.unit() == top.unit() && old.amount() <= top.amount())
                    .map(Level::amount)
                    .orElse(0L);
            changes = withLevels(
                    changes,
                    Threshold.MAIN,
                    top,
                    arguments.find(low).orElse(new Low(kept, Optional.empty())),
                    arguments.placeOf(low));
        }
        if (arguments.has(NON_PERSISTENT)) {
            Triple triple = arguments.get(NON_PERSISTENT);
            changes = withLevels(
                            changes,
                            Threshold.NON_PERSISTENT,
                            triple.high(),
                            triple.low(),
                            arguments.placeOf(NON_PERSISTENT))
                    .with(Threshold.NON_PERSISTENT.command(), triple.command());
        }
        return changes;
    }

    void warnOfShellSyntax(Arguments arguments, Screen screen) {
        String warning =
                "no shell will run this command, so its operators and variables are plain arguments; put them in a script";
        if (arguments.find(command).filter(Words::needsShell).isPresent()) {
            screen.warn(arguments.placeOf(command), warning);
        }
        if (arguments
                .find(NON_PERSISTENT)
                .map(Triple::command)
                .filter(Words::needsShell)
                .isPresent()) {
            screen.warn(arguments.placeOf(NON_PERSISTENT), warning);
        }
    }

    private static <T> Definition with(Definition queue, Attribute<T> attribute, Optional<T> value) {
        return value.map(given -> queue.with(attribute, given)).orElse(queue);
    }

    private static Definition withLevels(Definition queue, Threshold threshold, Level high, Low low, Place place) {
        if (low.unit().orElse(high.unit()) != high.unit() || low.amount() > high.amount()) {
            throw new Refusal(
                    place, "The low limit must have the unit of the high one, " + high + ", and be no higher");
        }
        return queue.with(threshold.high(), Optional.of(high))
                .with(threshold.low(), Optional.of(new Level(low.amount(), high.unit())));
    }

    private static List<Order> order(String text) {
        List<String> keys = itemsOf(text);
        boolean valid = (String.join(",", keys) + ",").matches("((priority|time|expiration),){0,3}([fl]ifo,)?");
        if (!valid || Set.copyOf(keys).size() < keys.size()) {
            throw Values.bad(
                    "The order", text, "any of priority, time and expiration, and then fifo or lifo, between commas");
        }
        return keys.stream()
                .map(key -> Order.valueOf(key.toUpperCase(Locale.ROOT)))
                .toList();
    }

    private static List<String> outOfOrder(String text) {
        if (Values.isNone(text)) {
            return List.of();
        }
        List<String> ways = itemsOf(text);
        if (!Set.of("top", "msgid").containsAll(ways)) {
            throw Values.bad("Out-of-order enqueuing", text, "none, top, msgid or top,msgid");
        }
        return Stream.of("top", "msgid")
                .filter(ways::contains)
                .map(way -> way.toUpperCase(Locale.ROOT))
                .toList();
    }

    private static List<String> itemsOf(String list) {
        return Arrays.stream(list.toLowerCase(Locale.ROOT).split(",", -1))
                .map(String::strip)
                .toList();
    }

    private static Level high(String text) {
        Low level = level("The high limit", text);
        return new Level(
                level.amount(),
                level.unit().orElseThrow(() -> Values.bad("The high limit", text, "it a unit: b, B, % or m")));
    }

    private static Low low(String text) {
        return level("The low limit", text);
    }

    private static Low level(String what, String text) {
        Matcher parts = Pattern.compile("([0-9]{1,15})([bBmM%]?)").matcher(text.strip());
        if (!parts.matches() || (parts.group(2).equals("%") && Long.parseLong(parts.group(1)) > 100)) {
            throw Values.bad(what, text, "a number and then b, B or m, or at most 100%");
        }
        return new Low(
                Long.parseLong(parts.group(1)),
                Optional.of(parts.group(2))
                        .filter(unit -> !unit.isEmpty())
                        .map(unit -> unit.replace('M', 'm').charAt(0)));
    }

    /** Scripts also write a lone dash for no command. */
    private static String command(String text) {
        return text.equals("-") ? "" : Threshold.MAIN.command().read(text);
    }

    private static Triple triple(String text) {
        String[] parts = text.split(",", 3);
        if (parts.length < 3 || high(parts[0]).unit() == 'm') {
            throw Values.bad(
                    "The non-persistent threshold", text, "high,low,cmd with limits in b, B or %; cmd may be empty");
        }
        return new Triple(high(parts[0]), low(parts[1]), command(parts[2]));
    }
}
