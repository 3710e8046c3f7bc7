package io.qspace.internal.mqsc;

import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.ListenerCommand.ListenerStatus;
import io.qspace.internal.port.SpaceSession;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** START and STOP LISTENER, and what DISPLAY LSSTATUS shows. */
final class ListenerControls {
    private static final String DEFAULT_LISTENER = "SYSTEM.DEFAULT.LISTENER.TCP";

    static final View STATUS = new View(
            Answer.of(8631, "Display listener status details."),
            List.of(),
            List.of("LISTENER", "STATUS"),
            List.of("IPADDR", "PORT", "CONNS"),
            Map.of(
                    "STATUS", Shape.WORD,
                    "TRPTYPE", Shape.WORD,
                    "IPADDR", Shape.TEXT,
                    "PORT", Shape.NUMBER,
                    "CONNS", Shape.NUMBER,
                    "STARTDA", Shape.TEXT,
                    "STARTTI", Shape.TEXT),
            List.of("BACKLOG", "CONTROL", "DESCR", "PID"),
            report -> Map.of());

    private ListenerControls() {}

    static void enter(Commands.Table table) {
        table.add("START", "LISTENER", (object, parameters) -> control(object, parameters, ListenerControls::start));
        table.add("STOP", "LISTENER", (object, parameters) -> control(object, parameters, ListenerControls::stop));
    }

    static Stream<Map<String, String>> running(SpaceSession session, String pattern) {
        return session.administer(new ListenerCommand.InquireListeners(pattern)).listeners().stream()
                .map(ListenerControls::fieldsOf);
    }

    private static Action control(
            Clause object, Parameters parameters, BiFunction<SpaceSession, String, Answer> order) {
        String name = object.values().isEmpty() ? DEFAULT_LISTENER : Names.ofOne(object, ObjectKind.LISTENER);
        parameters.ignore("TRPTYPE", "INDISP", "CMDSCOPE", "IGNSTATE");
        if (parameters.take("PORT").isPresent() || parameters.take("IPADDR").isPresent()) {
            parameters.ignoreAll();
            return Action.unsupported("A listener's address is in its definition; use DEFINE LISTENER, and name that");
        }
        return Action.answering(session -> {
            if (Catalog.find(session, ObjectKind.LISTENER, name).isEmpty()) {
                throw Refusal.notFound(name, "There is no listener " + name + "; define it first");
            }
            return List.of(order.apply(session, name));
        });
    }

    private static Answer start(SpaceSession session, String name) {
        String effect = session.administer(new ListenerCommand.StartListener(name)).listeners().stream()
                .findFirst()
                .map(status -> "It listens on %s, port %d.".formatted(status.address(), status.port()))
                .orElse("The space is not being served, so nothing listens. With CONTROL(QMGR) it starts when it is.");
        return Answer.of(8021, "Request to start QSpace listener accepted. " + effect);
    }

    private static Answer stop(SpaceSession session, String name) {
        session.administer(new ListenerCommand.StopListener(name));
        return Answer.of(8706, "Request to stop QSpace listener accepted.");
    }

    private static Map<String, String> fieldsOf(ListenerStatus status) {
        ZonedDateTime since = status.since().atZone(ZoneId.systemDefault());
        return Map.of(
                "LISTENER", status.listener(),
                "STATUS", "RUNNING",
                "TRPTYPE", "TCP",
                "IPADDR", status.address(),
                "PORT", String.valueOf(status.port()),
                "CONNS", String.valueOf(status.connections()),
                "STARTDA", DateTimeFormatter.ISO_LOCAL_DATE.format(since),
                "STARTTI", DateTimeFormatter.ofPattern("HH.mm.ss").format(since));
    }
}
