package io.qspace.internal.mqsc;

import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.SpaceSession;
import java.util.function.Consumer;

/** The commands that start, stop and watch what a space does not have. Each says that it has no effect, or fails. */
final class Controls {
    static final String NO_PROGRAMS = "a space starts no programs";

    private final Commands.Table table;

    private Controls(Commands.Table table) {
        this.table = table;
    }

    static void enter(Commands.Table table) {
        Controls controls = new Controls(table);
        controls.enterIdle();
        controls.enterUnsupported();
        table.add(
                "PING",
                "QMGR",
                (object, parameters) -> Action.doing(
                        session -> session.administer(new Command.DescribeSpace()),
                        Answer.of(8415, "Ping QSpace Queue Manager command complete.")));
    }

    private void enterIdle() {
        table.add("START", "SERVICE", Controls::startService);
        idle("STOP SERVICE", 8732, NO_PROGRAMS, "");
        idle("REFRESH QMGR", 8724, "every change takes effect at once", "TYPE NAME OBJECT INCLINT");
        idle(
                "RESET QMGR",
                8649,
                "the log looks after itself, and no statistics are kept",
                "TYPE ARCHIVED CHILD PARENT");
        idle("CLEAR TOPICSTR", 8736, "no publication is retained", "CLRTYPE SCOPE");
        nothing("SVSTATUS", 8147, "Service status not found.", NO_PROGRAMS);
        nothing("POLICY", 8147, "Policy not found.", "a space does not sign or encrypt messages");
    }

    private void enterUnsupported() {
        String noPolicies = "A space does not sign or encrypt messages, so no policy could be enforced; "
                + "protect them in the application, or encrypt the volume";
        String noHandles =
                "Connections are not listed; see IPPROCS in DISPLAY QSTATUS, and qspace tx for unfinished work";
        unsupported("SET POLICY", noPolicies);
        unsupported("DELETE POLICY", noPolicies);
        unsupported("DISPLAY CONN", noHandles);
        unsupported("STOP CONN", noHandles);
        unsupported("DISPLAY TPSTATUS", "Topics have no status; use DISPLAY TOPIC and DISPLAY SUB");
        unsupported("DISPLAY PUBSUB", "Publishing is always on; use DISPLAY TOPIC and DISPLAY SUB");
    }

    /** A mistyped name is an error, as in MQ. */
    private static Action startService(Clause object, Parameters parameters) {
        String name = Names.ofOne(object, ObjectKind.SERVICE);
        return accepted("START SERVICE", 8733, NO_PROGRAMS, "", parameters, session -> {
            if (Catalog.find(session, ObjectKind.SERVICE, name).isEmpty()) {
                throw Refusal.notFound(name, "There is no service " + name + "; define it first");
            }
        });
    }

    private void idle(String command, int code, String why, String keywords) {
        add(command, (object, parameters) -> accepted(command, code, why, keywords, parameters, session -> {}));
    }

    private void nothing(String type, int code, String text, String why) {
        table.add("DISPLAY", type, (object, parameters) -> {
            parameters.ignoreAll();
            return Action.doing(session -> {}, Answer.of(code, text)).warning("There is nothing to show: " + why);
        });
    }

    private void unsupported(String command, String cause) {
        add(command, (object, parameters) -> {
            parameters.ignoreAll();
            return Action.unsupported(cause);
        });
    }

    private void add(String command, Commands.Translator translator) {
        int blank = command.indexOf(' ');
        table.add(command.substring(0, blank), command.substring(blank + 1), translator);
    }

    private static Action accepted(
            String command,
            int code,
            String why,
            String keywords,
            Parameters parameters,
            Consumer<SpaceSession> check) {
        parameters.ignore((keywords + " CMDSCOPE IGNSTATE").strip().split(" ", -1));
        return Action.doing(check, Answer.of(code, command + " accepted.")).warning("It has no effect: " + why);
    }
}
