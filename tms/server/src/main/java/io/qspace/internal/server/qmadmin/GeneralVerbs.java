package io.qspace.internal.server.qmadmin;

import java.io.IOException;
import java.util.List;

/** The commands on the shell itself. */
final class GeneralVerbs {
    private static final Parameter<Boolean> SETTING = Parameter.optional("on|off", Values::onOrOff);
    private static final Parameter<String> TOPIC = Parameter.optional("command|all", text -> text);

    static final List<Verb> ALL = List.of(
            Verb.of("echo e", "Repeats each line of input in the output.", GeneralVerbs::echo)
                    .taking(SETTING),
            Verb.of("verbose v", "Adds detail to qinfo and qlist.", GeneralVerbs::verbose)
                    .taking(SETTING),
            Verb.of("paginate page", "Pauses after each screenful, at a terminal.", GeneralVerbs::paginate)
                    .taking(SETTING),
            Verb.of("help h", "Lists the commands, or describes one or all.", GeneralVerbs::help)
                    .taking(TOPIC),
            Verb.of("quit q", "Ends the shell.", (context, arguments) -> context.quitting = true));

    private GeneralVerbs() {}

    private static void echo(Context context, Arguments arguments) throws IOException {
        Screen screen = context.screen;
        screen.echo = arguments.find(SETTING).orElse(!screen.echo);
        report(screen, "Echo", screen.echo);
    }

    private static void verbose(Context context, Arguments arguments) throws IOException {
        Screen screen = context.screen;
        screen.verbose = arguments.find(SETTING).orElse(!screen.verbose);
        report(screen, "Verbose", screen.verbose);
    }

    private static void paginate(Context context, Arguments arguments) throws IOException {
        Screen screen = context.screen;
        screen.paginate = screen.interactive() && arguments.find(SETTING).orElse(!screen.paginate);
        report(screen, "Pagination", screen.paginate);
    }

    private static void report(Screen screen, String setting, boolean on) throws IOException {
        screen.print(setting + " is now " + (on ? "on" : "off"));
    }

    private static void help(Context context, Arguments arguments) throws IOException {
        String topic = arguments.find(TOPIC).orElse("all");
        List<Verb> verbs;
        try {
            verbs = topic.equalsIgnoreCase("all") ? context.language.verbs() : List.of(context.language.get(topic));
        } catch (Refusal e) {
            throw e.at(arguments.placeOf(TOPIC));
        }
        for (Verb verb : verbs) {
            context.screen.print(verb.usage());
            if (arguments.has(TOPIC)) {
                context.screen.print("    " + verb.summary());
            }
        }
    }
}
