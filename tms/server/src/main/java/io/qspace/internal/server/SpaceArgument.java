package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The SPACE of a command line: a directory or a URL, of a space that exists and may be running. */
@CommandLine.Command
final class SpaceArgument {
    static final String DESCRIPTION = "The space's directory or URL; it may be running. See also: qspace default.";

    @SuppressWarnings("NullAway.Init")
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(index = "0", arity = "0..1", paramLabel = "SPACE", description = DESCRIPTION)
    private @Nullable String space;

    /** What a command does with its session. */
    interface Work<T, E extends Exception> {
        T with(SpaceSession session) throws E;
    }

    <T, E extends Exception> T use(Work<T, E> work) throws E {
        return use(url(), work);
    }

    SpaceUrl url() {
        return urlOf(space, command);
    }

    /** Resolves what a command was given, if anything, and adds the credentials. */
    static SpaceUrl urlOf(@Nullable String space, CommandSpec command) {
        Surroundings surroundings = Program.surroundingsOf(command);
        String chosen = Optional.ofNullable(space)
                .or(new DefaultSpace(surroundings)::get)
                .orElseThrow(() -> new ParameterException(command.commandLine(), DefaultSpace.NONE));
        return PasswordInput.signOn(urlOf(chosen), surroundings);
    }

    private static SpaceUrl urlOf(String space) {
        return isUrl(space) ? SpaceUrl.parse(space) : urlOf(Path.of(space));
    }

    /** Returns a space's directory, or else its URL with no password. */
    static String nameOf(SpaceUrl url) {
        return new FileSpaceProvider().handles(url)
                ? FileSpaceProvider.directoryOf(url).normalize().toString()
                : url.toString();
    }

    static boolean isUrl(String space) {
        return space.startsWith("qspace:");
    }

    /** A mistyped path must not become a new, empty space. */
    static <T, E extends Exception> T use(SpaceUrl url, Work<T, E> work) throws E {
        try (Space attached = Attach.open(url.with("mustExist", "true"));
                SpaceSession session = attached.openSession()) {
            return work.with(session);
        }
    }

    static SpaceUrl urlOf(Path directory) {
        if (directory.toString().contains("?")) {
            throw new QSpaceException(
                    Reason.INVALID_URL, "No URL can name " + directory + "; use a directory with no ? in its path");
        }
        return SpaceUrl.parse("qspace:file:" + directory);
    }
}
