package io.qspace.internal.server.qmadmin;

import io.qspace.api.Persistence;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Edit;
import io.qspace.internal.port.MessageCommand.MessageSummary;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The commands that choose messages, and those that list or change the chosen ones. */
final class MessageVerbs {
    private static final String ROW = "%-51s %8s %7s %9s %-10s %-10s %-19s %-19s %s";

    private static final Parameter<String> QUEUE = Parameter.optional("queue", Values::queueName);
    private static final Parameter<Boolean> NONE = Parameter.optional("none", MessageVerbs::none);
    private static final Parameter<String> TARGET = Parameter.required("newqueue", "New queue", Values::queueName);
    private static final Parameter<Long> PRIORITY =
            Parameter.required("newpriority", "New priority (1 to 100)", Filters.PRIORITY);
    private static final Parameter<Supplier<Instant>> TIME =
            Parameter.required("newtime", "New time (+seconds or YYMMDDHHMMSS)", Times::moment);
    private static final Parameter<Optional<Supplier<Instant>>> EXPIRY = Parameter.required(
            "newtime",
            "New expiration (+seconds, YYMMDDHHMMSS or none)",
            text -> Values.isNone(text) ? Optional.empty() : Optional.of(Times.moment(text)));

    static final List<Verb> ALL = List.of(
            Verb.of(
                            Focus.QSET,
                            "Chooses the queue that the message commands act on, or prints it.",
                            MessageVerbs::set,
                            Trait.NEEDS_SPACE,
                            Trait.CHOOSES_MESSAGES)
                    .taking(QUEUE),
            Verb.of(
                            Focus.QSCAN,
                            "Replaces the filter that the message commands use, or prints it.",
                            MessageVerbs::scan,
                            Trait.CHOOSES_MESSAGES)
                    .taking(Filters.OPTIONS)
                    .taking(NONE),
            Verb.of(
                    "qlist ql",
                    "Lists the chosen messages. Verbose mode adds their correlation ids.",
                    MessageVerbs::list,
                    Trait.NEEDS_SPACE),
            editing(
                    "qdeletemsg qdltm",
                    "Deletes the chosen messages.",
                    "Deleted",
                    Trait.CONFIRMS,
                    (context, arguments) -> new MessageCommand.Remove()),
            editing(
                            "qchangequeue qcq",
                            "Moves the chosen messages to another queue.",
                            "Moved",
                            Trait.CONFIRMS_IF_UNFILTERED,
                            (context, arguments) -> new MessageCommand.MoveTo(context.queue(arguments, TARGET)
                                    .definition()
                                    .name()))
                    .taking(TARGET),
            editing(
                            "qchangeprio qcp",
                            "Sets the priority of the chosen messages.",
                            "Changed",
                            Trait.CONFIRMS_IF_UNFILTERED,
                            (context, arguments) -> new MessageCommand.SetPriority(
                                    arguments.get(PRIORITY).intValue()))
                    .taking(PRIORITY),
            editing(
                            "qchangetime qct",
                            "Sets when the chosen messages become available.",
                            "Changed",
                            Trait.CONFIRMS_IF_UNFILTERED,
                            (context, arguments) -> new MessageCommand.SetAvailability(
                                    arguments.get(TIME).get()))
                    .taking(TIME),
            editing(
                            "qchangeexp qce qchangeexptime",
                            "Sets when the chosen messages expire.",
                            "Changed",
                            Trait.CONFIRMS,
                            (context, arguments) -> new MessageCommand.SetExpiry(
                                    arguments.get(EXPIRY).map(Supplier::get)))
                    .taking(EXPIRY));

    private MessageVerbs() {}

    private static void set(Context context, Arguments arguments) throws IOException {
        if (arguments.has(QUEUE)) {
            context.focus.setQueue(context.queue(arguments, QUEUE).definition().name());
        } else {
            context.screen.print(context.focus
                    .queue()
                    .map(name -> "The current queue is " + name)
                    .orElse("No queue is set"));
        }
    }

    private static void scan(Context context, Arguments arguments) throws IOException {
        if (arguments.isEmpty()) {
            context.screen.print("The current filter is " + context.focus.filterText());
        } else if (!arguments.has(NONE)) {
            context.focus.setFilter(Filters.selection(arguments), arguments.toString());
        } else if (Filters.OPTIONS.stream().anyMatch(arguments::has)) {
            throw new Refusal(arguments.placeOf(NONE), "none clears the filter; give either it or options");
        } else {
            context.focus.setFilter(Selection.ALL, "none");
        }
    }

    private static void list(Context context, Arguments arguments) throws IOException {
        Screen screen = context.screen;
        String queue = chosenQueue(context);
        long listed = 0;
        List<MessageSummary> page;
        do {
            page = context.space()
                    .administer(new MessageCommand.ListMessages(queue, context.focus.filter(), listed))
                    .messages();
            for (MessageSummary message : page) {
                if (listed++ == 0) {
                    screen.print(ROW.formatted(
                                    "Message id",
                                    "Priority",
                                    "Retries",
                                    "Length",
                                    "Delivery",
                                    "Reply",
                                    "Available",
                                    "Expires",
                                    screen.verbose ? "Correlation id" : "")
                            .stripTrailing());
                }
                screen.print(row(message, screen.verbose));
            }
        } while (page.size() == MessageCommand.PAGE && !screen.isSilenced());
        screen.print(Text.messages(listed) + " on queue " + queue + filterNote(context));
    }

    private static String row(MessageSummary message, boolean verbose) {
        return ROW.formatted(
                        message.id(),
                        message.priority(),
                        message.retries(),
                        message.bodyBytes(),
                        Values.persistence(message.persistent()),
                        message.replyPersistence().map(MessageVerbs::quality).orElse("none"),
                        Times.shown(message.availableAt()),
                        message.expiresAt().map(Times::shown).orElse("none"),
                        message.correlationId()
                                .filter(id -> verbose)
                                .map(Filters::escape)
                                .orElse(""))
                .stripTrailing();
    }

    private static String quality(Persistence persistence) {
        return persistence == Persistence.QUEUE_DEFAULT
                ? "default"
                : Values.persistence(persistence == Persistence.PERSISTENT);
    }

    private static Verb editing(
            String names, String summary, String done, Trait confirmation, BiFunction<Context, Arguments, Edit> edit) {
        Verb.Action action = (context, arguments) -> {
            context.focus.requireCertain();
            String queue = chosenQueue(context);
            long edited = context.space()
                    .administer(new MessageCommand.EditMessages(
                            queue, context.focus.filter(), edit.apply(context, arguments)))
                    .messages();
            context.screen.print(done + " " + Text.messages(edited) + " of queue " + queue + filterNote(context));
        };
        return Verb.of(names, summary, action, Trait.NEEDS_SPACE, Trait.CHANGES, confirmation)
                .taking(Verb.YES);
    }

    private static String chosenQueue(Context context) {
        return context.focus.queue().orElseThrow(() -> new Refusal("No queue is set; run qset first"));
    }

    private static String filterNote(Context context) {
        return context.focus.isFiltered() ? ", with the filter " + context.focus.filterText() : "";
    }

    private static boolean none(String text) {
        if (!Values.isNone(text)) {
            throw Values.bad("A filter", text, "options such as -p 50, or none");
        }
        return true;
    }
}
