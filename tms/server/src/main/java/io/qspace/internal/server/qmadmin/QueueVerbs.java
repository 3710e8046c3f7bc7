package io.qspace.internal.server.qmadmin;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The commands on queues. */
final class QueueVerbs {
    private static final Parameter<String> NAME = Parameter.required("queue", "Queue name", Values::queueName);
    private static final Parameter<String> ONLY = Parameter.optional("queue", Values::queueName);
    private static final Parameter<Boolean> PURGE = Parameter.flag('p');

    static final List<Verb> ALL = List.of(
            Verb.of(
                            "qcreate qcr",
                            "Creates a queue in the open queue space.",
                            QueueVerbs::create,
                            Trait.NEEDS_SPACE,
                            Trait.CHANGES)
                    .taking(QueueParameters.OPTIONS)
                    .taking(NAME, QueueParameters.ORDER)
                    .taking(QueueParameters.OF_CREATE.positionals()),
            Verb.of(
                            "qchange",
                            "Changes a queue. An empty answer keeps a setting.",
                            QueueVerbs::change,
                            Trait.NEEDS_SPACE,
                            Trait.CHANGES)
                    .taking(QueueParameters.OPTIONS)
                    .taking(NAME)
                    .taking(QueueParameters.OF_CHANGE.positionals()),
            Verb.of(
                            "qdestroy qds",
                            "Deletes a queue; with -p, its messages too; with -f, even if it has readers.",
                            QueueVerbs::destroy,
                            Trait.NEEDS_SPACE,
                            Trait.CHANGES,
                            Trait.CONFIRMS)
                    .taking(PURGE, Verb.FORCE, Verb.YES, NAME),
            Verb.of(
                            "qinfo",
                            "Counts the messages of one queue or all. Verbose mode adds their parameters.",
                            QueueVerbs::info,
                            Trait.NEEDS_SPACE)
                    .taking(ONLY));

    private QueueVerbs() {}

    private static void create(Context context, Arguments arguments) throws IOException {
        String name = arguments.get(NAME);
        Definition standard = QueueParameters.standard(
                name, arguments.find(QueueParameters.ORDER).orElse(List.of(Order.FIFO)));
        Definition queue = standard.with(
                QueueParameters.OF_CREATE.changes(standard, arguments).attributes());
        administer(context, arguments, new ObjectCommand.Define(queue, Optional.empty(), false));
        QueueParameters.OF_CREATE.warnOfShellSyntax(arguments, context.screen);
        context.screen.print("Created queue " + name);
    }

    private static void change(Context context, Arguments arguments) throws IOException {
        Definition queue = context.queue(arguments, NAME).definition();
        administer(
                context,
                arguments,
                new ObjectCommand.Alter(QueueParameters.OF_CHANGE.changes(queue, arguments), false));
        QueueParameters.OF_CHANGE.warnOfShellSyntax(arguments, context.screen);
        context.screen.print("Changed queue " + queue.name());
    }

    private static void destroy(Context context, Arguments arguments) throws IOException {
        String name = context.queue(arguments, NAME).definition().name();
        boolean force = arguments.has(Verb.FORCE);
        administer(
                context,
                arguments,
                new ObjectCommand.Delete(ObjectKind.LOCAL_QUEUE, name, force || arguments.has(PURGE), force));
        if (context.focus.queue().equals(Optional.of(name))) {
            context.focus.forgetQueue();
        }
        context.screen.print("Destroyed queue " + name);
    }

    private static void info(Context context, Arguments arguments) throws IOException {
        if (arguments.has(ONLY)) {
            new QueueReport(context.queue(arguments, ONLY)).print(context.screen);
            return;
        }
        List<QueueReport> queues = QueueReport.listed(context.space());
        for (QueueReport queue : queues) {
            queue.print(context.screen);
        }
        context.screen.print(
                Text.messages(queues.stream().mapToLong(QueueReport::depth).sum()) + " in "
                        + Text.count(queues.size(), "queue", "queues"));
    }

    /** Gives the next step in this language, where the space would give it in MQSC's. */
    private static void administer(Context context, Arguments arguments, Command<?> command) {
        String name = arguments.get(NAME);
        try {
            context.space().administer(command);
        } catch (QSpaceException e) {
            throw new Refusal(
                    arguments.placeOf(NAME),
                    switch (e.reason()) {
                        case OBJECT_EXISTS -> "Queue " + name + " exists already; use qchange, or qdestroy it first";
                        case QUEUE_NOT_EMPTY -> "Queue " + name + " holds messages; use -p to destroy them with it";
                        default -> String.valueOf(e.getMessage());
                    });
        }
    }
}
