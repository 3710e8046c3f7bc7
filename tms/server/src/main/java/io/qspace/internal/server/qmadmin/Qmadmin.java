package io.qspace.internal.server.qmadmin;

import io.qspace.api.QSpaceException;
import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shell: reads a command, runs it, reports any failure with its place, and goes on. */
public final class Qmadmin {
    static final Language LANGUAGE = new Language(Stream.of(
                    GeneralVerbs.ALL,
                    DeviceVerbs.ALL,
                    SpaceVerbs.ALL,
                    QueueVerbs.ALL,
                    MessageVerbs.ALL,
                    TransactionVerbs.ALL)
            .flatMap(List::stream)
            .toList());

    private final Language language;
    private final Context context;
    private final Screen screen;
    private @Nullable String repeatable;
    private int failures;

    private Qmadmin(Language language, Context context) {
        this.language = language;
        this.context = context;
        this.screen = context.screen;
    }

    /** Returns every command's full name. */
    public static List<String> commands() {
        return LANGUAGE.verbs().stream().map(Verb::name).toList();
    }

    /** Runs commands on a device until quit or the end of input, and returns how many failed. */
    public static int run(Path device, Dialogue dialogue) throws IOException {
        return run(LANGUAGE, LocalDevice.at(device, dialogue::signOn), dialogue);
    }

    /** The same for a space that is served over TCP. */
    public static int run(SpaceUrl server, Dialogue dialogue) throws IOException {
        return run(LANGUAGE, new RemoteDevice(dialogue.signOn(server)), dialogue);
    }

    static int run(Language language, Device device, Dialogue dialogue) throws IOException {
        try (Context context = new Context(language, device, dialogue)) {
            return new Qmadmin(language, context).converse();
        }
    }

    private int converse() throws IOException {
        while (!context.quitting) {
            Optional<Line> line = screen.read("> ");
            if (line.isEmpty()) {
                break;
            }
            interpret(line.get());
        }
        return failures;
    }

    private void interpret(Line line) {
        Words words = new Words(line.text());
        if (!words.hasNext()) {
            if (repeatable != null) {
                interpret(new Line(line.number(), repeatable, false, false));
            }
            return;
        }
        repeatable = null;
        if (!words.hasNextBeforeComment()) {
            return;
        }
        Place start = new Place(line.number(), words.column());
        String name = words.next().text();
        try {
            if (name.startsWith("!")) {
                throw new Refusal("There is no shell escape; run the command before or after qmadmin");
            }
            execute(language.get(name), line);
        } catch (Refusal e) {
            fail(name, e.placeOr(start), String.valueOf(e.getMessage()));
        } catch (QSpaceException | InvalidPathException e) {
            fail(name, start, String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            fail(name, start, e + "; check the device's path, permissions and free space");
        }
    }

    private void execute(Verb verb, Line line) throws IOException {
        Screen.requireLength(line);
        if (screen.interactive()) {
            // A person need not answer questions in vain. A script's answers must be read in any case.
            requireSpace(verb);
        }
        Interview interview = new Interview(language, screen, verb, line);
        Optional<Arguments> arguments = interview.conduct(context.focus.isFiltered());
        requireSpace(verb);
        if (arguments.isEmpty()) {
            screen.print("Not confirmed, so " + verb.name() + " did nothing");
            return;
        }
        verb.action().run(context, arguments.get());
        if (screen.interactive() || !(verb.has(Trait.CHANGES) || interview.hasPrompted())) {
            repeatable = line.text();
        }
    }

    private void requireSpace(Verb verb) {
        if (verb.has(Trait.NEEDS_SPACE)) {
            context.space();
        }
    }

    /** The commands that follow a failed choice were not meant for what had been chosen before it. */
    private void fail(String name, Place place, String problem) {
        failures++;
        screen.complain(place, problem);
        language.meantBy(name).forEach(verb -> {
            if (verb.has(Trait.CHOOSES_SPACE)) {
                context.close();
            } else if (verb.has(Trait.CHOOSES_MESSAGES)) {
                context.focus.doubt(verb.name(), place);
            }
        });
    }
}
