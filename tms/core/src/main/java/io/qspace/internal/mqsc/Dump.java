package io.qspace.internal.mqsc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.model.Threshold;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.SpaceSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a script that recreates a space's definitions, as dmpmqcfg does. It leaves out secrets, what ends with its
 * connection, the queues that subscriptions make for themselves, and built-in objects that were never changed.
 */
public final class Dump {
    private static final Set<String> STATE =
            Threshold.BOTH.stream().map(threshold -> threshold.raised().name()).collect(toSet());

    private final SpaceSession session;
    private final Consumer<String> out;
    private final Set<String> managedQueues = new HashSet<>();

    private Dump(SpaceSession session, Consumer<String> out) {
        this.session = session;
        this.out = out;
    }

    /** Gives the script to {@code out}, a line at a time. */
    public static void write(SpaceSession session, Consumer<String> out) {
        new Dump(session, out).writeAll();
    }

    private void writeAll() {
        out.accept("* The definitions of space " + session.identity().name() + ". Load them with qspace mqsc.");
        Map<ObjectKind, List<ObjectReport>> objects = new EnumMap<>(ObjectKind.class);
        Arrays.stream(ObjectKind.values()).forEach(kind -> objects.put(kind, Catalog.list(session, kind, "*")));
        objects.getOrDefault(ObjectKind.SUBSCRIPTION, List.of()).stream()
                .map(ObjectReport::definition)
                .filter(Dump::isManaged)
                .forEach(subscription -> managedQueues.add(subscription.get(ObjectAttributes.DEST)));
        objects.values().forEach(this::writeKind);
    }

    /** Default objects come first, since the others take from them what they do not state. */
    private void writeKind(List<ObjectReport> reports) {
        Map<String, Definition> builtIns = new TreeMap<>();
        reports.stream()
                .filter(ObjectReport::builtIn)
                .map(ObjectReport::definition)
                .forEach(each -> builtIns.put(each.name(), each));
        builtIns.values().forEach(this::writeBuiltIn);
        reports.stream()
                .filter(report -> !report.builtIn())
                .map(ObjectReport::definition)
                .filter(this::outlastsItsConnection)
                .forEach(definition ->
                        writeObject(definition, BuiltIns.templateOf(definition).map(builtIns::get)));
    }

    private void writeBuiltIn(Definition definition) {
        Definition shipped = BuiltIns.ALL.stream()
                .filter(each -> each.kind() == definition.kind() && each.name().equals(definition.name()))
                .map(Schema::displayed)
                .findFirst()
                .orElseGet(() -> Definition.of(definition.kind(), definition.name()));
        if (ChannelRules.isRemoved(definition)) {
            writeRule(shipped, "ACTION(REMOVE)");
        } else if (!shipped.equals(definition) && definition.kind() == ObjectKind.CHANNEL_RULE) {
            writeRule(definition, "ACTION(REPLACE)");
        } else if (!shipped.equals(definition)) {
            String object = definition.kind() == ObjectKind.SPACE ? "QMGR" : objectOf(definition);
            command("ALTER " + object, definition, clauses(definition, Optional.of(shipped)), "");
        }
    }

    private void writeObject(Definition definition, Optional<Definition> template) {
        if (definition.kind() == ObjectKind.AUTHORITY) {
            writeAuthority(definition);
        } else if (definition.kind() == ObjectKind.CHANNEL_RULE) {
            writeRule(definition, "ACTION(REPLACE)");
        } else {
            String last =
                    Names.flawOf(definition.name(), definition.kind()).isPresent() ? Names.ANY + " REPLACE" : "REPLACE";
            command("DEFINE " + objectOf(definition), definition, clauses(definition, template), last);
        }
    }

    private void writeRule(Definition rule, String action) {
        String profile = Quotes.write(Catalog.text(rule, ChannelRules.PROFILE));
        command("SET CHLAUTH(" + profile + ")", rule, clauses(rule, Optional.empty()), action);
    }

    private void writeAuthority(Definition record) {
        String held = Catalog.text(record, "AUTHLIST");
        out.accept("SET AUTHREC PROFILE(%s) OBJTYPE(%s) %s(%s) AUTHADD(%s)"
                .formatted(
                        Quotes.write(Catalog.text(record, "PROFILE")),
                        Catalog.text(record, "OBJTYPE"),
                        Catalog.text(record, "ENTTYPE"),
                        Quotes.write(Catalog.text(record, "ENTITY")),
                        held.isEmpty() ? "NONE" : held));
    }

    private void command(String first, Definition definition, List<String> clauses, String last) {
        out.accept("");
        definition.attributes().forEach((name, value) -> {
            if (Schema.isSecret(name) && !value.isEmpty()) {
                out.accept("* " + name + " is a secret and is left out. Set it again.");
            }
        });
        List<String> lines = Stream.of(List.of(first), clauses, List.of(last))
                .flatMap(List::stream)
                .filter(line -> !line.isEmpty())
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            out.accept((i == 0 ? "" : "   ") + lines.get(i) + (i == lines.size() - 1 ? "" : " +"));
        }
    }

    /** States every attribute that has an effect, and each other one that would not be inherited as it is. */
    private static List<String> clauses(Definition definition, Optional<Definition> base) {
        List<String> clauses = new ArrayList<>();
        Set<String> relevant = Subtypes.relevantIn(definition).keySet();
        Schema.attributesOf(definition.kind()).forEach((name, attribute) -> {
            String value = Catalog.text(definition, name);
            boolean needed = (!attribute.inert() && relevant.contains(name))
                    || !value.equals(attribute.initial())
                    || base.filter(other -> !Catalog.text(other, name).equals(value))
                            .isPresent()
                    || Subtypes.attributeOf(definition.kind()).equals(Optional.of(name));
            if (needed && isStated(definition, name)) {
                clauses.add(clause(name, value, attribute.syntax().shape()));
            }
        });
        return clauses;
    }

    private static boolean isStated(Definition definition, String attribute) {
        return !Schema.isSecret(attribute)
                && !STATE.contains(attribute)
                && !(definition.kind() == ObjectKind.CHANNEL_RULE && attribute.equals(ChannelRules.PROFILE))
                && !(isManaged(definition) && attribute.equals(ObjectAttributes.DEST.name()));
    }

    private static String clause(String name, String value, Shape shape) {
        if (shape == Shape.FLAG) {
            return value.equals("YES") ? name : "NO" + name;
        }
        List<String> items = shape == Shape.LIST && !value.isEmpty() ? Catalog.items(value) : List.of(value);
        return items.stream()
                .map(item -> shape != Shape.TEXT && item.matches("[A-Z0-9_]+") ? item : Quotes.write(item))
                .collect(joining(",", name + "(", ")"));
    }

    private boolean outlastsItsConnection(Definition definition) {
        return switch (definition.kind()) {
            case LOCAL_QUEUE ->
                definition.get(QueueAttributes.DEFTYPE) != Origin.TEMPDYN
                        && !QueueStatus.isTemporary(definition.name())
                        && !managedQueues.contains(definition.name());
            case SUBSCRIPTION -> definition.get(ObjectAttributes.DURABLE);
            default -> true;
        };
    }

    private static boolean isManaged(Definition definition) {
        return definition.kind() == ObjectKind.SUBSCRIPTION
                && definition.get(ObjectAttributes.DESTCLAS).equals("MANAGED");
    }

    private static String objectOf(Definition definition) {
        ObjectKind kind = definition.kind() == ObjectKind.CLIENT_CHANNEL ? ObjectKind.CHANNEL : definition.kind();
        return kind.keyword() + "(" + Quotes.write(definition.name()) + ")";
    }
}
