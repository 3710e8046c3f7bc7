package io.qspace.internal.mqsc;

import static java.util.stream.Collectors.toMap;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one DISPLAY command can show.
 *
 * @param heading the fields that are always shown, the name first
 * @param brief the fields that are shown of a generic name, if none is asked for
 * @param shapes the fields that may be asked for
 * @param unrecorded the fields that MQ has and a space does not, which are shown blank if they are asked for
 * @param values an object's fields
 */
record View(
        Answer answer,
        List<ObjectKind> kinds,
        List<String> heading,
        List<String> brief,
        Map<String, Shape> shapes,
        List<String> unrecorded,
        Function<ObjectReport, Map<String, String>> values) {

    private static final List<String> TIMES = List.of("ALTDATE", "ALTTIME", "CRDATE", "CRTIME");
    private static final List<String> DEPTHS = List.of("CURDEPTH", "IPPROCS", "OPPROCS");
    private static final List<String> SIZES = List.of("CURBYTES", "NPDEPTH", "NPBYTES");

    static View of(ObjectType type) {
        return switch (type) {
            case QLOCAL, QMODEL, QALIAS, QREMOTE -> ofQueues(type.kinds());
            case QMGR ->
                definitions(type.displayed(), type.kinds(), "QMNAME")
                        .withStatus(Shape.TEXT, List.of("QMID"))
                        .with("COMMANDQ", Shape.TEXT, any -> BuiltIns.COMMAND_QUEUE)
                        .with("MAXPRTY", Shape.NUMBER, any -> "9")
                        .with("DISTL", Shape.WORD, any -> "YES")
                        .withBlank(List.of(
                                "CMDLEVEL", "PLATFORM", "VERSION", "SYNCPT", "ADVCAP", "AMQPCAP", "SPLCAP", "XRCAP"));
            case CHANNEL -> definitions(type.displayed(), type.kinds(), "CHANNEL", "CHLTYPE");
            case AUTHINFO -> definitions(type.displayed(), type.kinds(), "AUTHINFO", "AUTHTYPE");
            case TOPIC ->
                definitions(type.displayed(), type.kinds(), "TOPIC", "TYPE").with("TYPE", Shape.WORD, any -> "LOCAL");
            case NAMELIST ->
                definitions(type.displayed(), type.kinds(), "NAMELIST")
                        .with(
                                "NAMCOUNT",
                                Shape.NUMBER,
                                report -> String.valueOf(report.definition()
                                        .get(ObjectAttributes.NAMES)
                                        .size()));
            case SUB -> definitions(type.displayed(), type.kinds(), "SUB").withBlank(List.of("SUBID"));
            default -> definitions(type.displayed(), type.kinds(), type.name());
        };
    }

    static View ofQueues(List<ObjectKind> kinds) {
        View view = definitions(ObjectType.QLOCAL.displayed(), kinds, "QUEUE", "TYPE")
                .with("TYPE", Shape.WORD, report -> report.definition().kind().keyword());
        return kinds.contains(ObjectKind.LOCAL_QUEUE) ? view.withStatus(Shape.NUMBER, DEPTHS) : view;
    }

    static View ofQueueStatus() {
        return named(
                        Answer.of(8450, "Display queue status details."),
                        List.of(ObjectKind.LOCAL_QUEUE),
                        List.of("CURDEPTH"),
                        "QUEUE",
                        "TYPE")
                .with("TYPE", Shape.WORD, any -> "QUEUE")
                .withStatus(Shape.NUMBER, DEPTHS)
                .withStatus(Shape.NUMBER, SIZES)
                .with(
                        "UNCOM",
                        Shape.WORD,
                        report -> report.status().getOrDefault("UNCOM", "0").replaceFirst("^0$", "NO"))
                .withBlank(List.of(
                        "LGETDATE",
                        "LGETTIME",
                        "LPUTDATE",
                        "LPUTTIME",
                        "MEDIALOG",
                        "MONQ",
                        "MSGAGE",
                        "QTIME",
                        "CURFSIZE",
                        "CURMAXFS"));
    }

    static View ofSpaceStatus() {
        return named(
                        Answer.of(8705, "Display Queue Manager Status Details."),
                        List.of(ObjectKind.SPACE),
                        List.of(),
                        "QMNAME",
                        "STATUS")
                .with("STATUS", Shape.WORD, any -> "RUNNING")
                .withBlank(List.of("CHINIT", "CMDSERV", "CONNS", "STARTDA", "STARTTI"));
    }

    static View ofSubscriptionStatus() {
        View view = named(
                Answer.of(8099, "Display subscription status details."),
                List.of(ObjectKind.SUBSCRIPTION),
                List.of(),
                "SUB");
        for (String name : List.of("DURABLE", "DEST", "TOPICSTR")) {
            view = view.with(name, Shape.TEXT, report -> Catalog.text(report.definition(), name));
        }
        return view.withBlank(List.of("SUBID", "NUMMSGS", "ACTCONN", "LMSGDATE", "LMSGTIME", "RESMDATE", "RESMTIME"));
    }

    /** Rules have their profile where other objects have their name. */
    static View ofRules(Answer answer, ObjectKind kind, String... heading) {
        return definitions(answer, List.of(kind), heading)
                .with(heading[0], Shape.TEXT, report -> Catalog.text(report.definition(), heading[0]));
    }

    private static View definitions(Answer answer, List<ObjectKind> kinds, String... heading) {
        Map<String, Shape> shapes = new TreeMap<>();
        kinds.forEach(kind -> Schema.attributesOf(kind)
                .forEach(
                        (name, attribute) -> shapes.put(name, attribute.syntax().shape())));
        return named(answer, kinds, List.of(), heading)
                .plus(shapes, report -> Subtypes.relevantIn(report.definition()))
                .withBlank(TIMES);
    }

    private static View named(Answer answer, List<ObjectKind> kinds, List<String> brief, String... heading) {
        return new View(
                answer,
                kinds,
                List.of(heading),
                brief,
                Map.of(),
                List.of(),
                report -> Map.of(
                        heading[0],
                        report.status()
                                .getOrDefault("QMNAME", report.definition().name())));
    }

    private View with(String name, Shape shape, Function<ObjectReport, String> value) {
        return plus(Map.of(name, shape), report -> Map.of(name, value.apply(report)));
    }

    private View withStatus(Shape shape, List<String> names) {
        return plus(
                names.stream().collect(toMap(name -> name, any -> shape)),
                report -> names.stream()
                        .filter(report.status()::containsKey)
                        .collect(toMap(name -> name, report.status()::get)));
    }

    private View withBlank(List<String> names) {
        return new View(
                answer,
                kinds,
                heading,
                brief,
                shapes,
                Stream.concat(unrecorded.stream(), names.stream()).toList(),
                values);
    }

    private View plus(Map<String, Shape> moreShapes, Function<ObjectReport, Map<String, String>> moreValues) {
        return new View(
                answer,
                kinds,
                heading,
                brief,
                merged(shapes, moreShapes),
                unrecorded,
                report -> merged(values.apply(report), moreValues.apply(report)));
    }

    private static <T> Map<String, T> merged(Map<String, T> first, Map<String, T> second) {
        Map<String, T> both = new TreeMap<>(first);
        both.putAll(second);
        return both;
    }
}
