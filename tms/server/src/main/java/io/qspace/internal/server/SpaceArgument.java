package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The SPACE of a command line: a directory or a URL, of a space that exists and may be running. */
final class SpaceArgument {
    @Parameters(index = "0", paramLabel = "SPACE", description = "The space's directory or URL. It may be running.")
    private String space = "";

    /** What a command does with its session. */
    interface Work<T, E extends Exception> {
        T with(SpaceSession session) throws E;
    }

    <T, E extends Exception> T use(Work<T, E> work) throws E {
        return use(space.startsWith("qspace:") ? SpaceUrl.parse(space) : urlOf(Path.of(space)), work);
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
