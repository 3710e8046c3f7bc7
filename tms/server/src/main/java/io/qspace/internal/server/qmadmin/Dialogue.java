package io.qspace.internal.server.qmadmin;

import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.util.Optional;

/** Where a shell's lines come from, and where its answers go. */
public interface Dialogue {
    /** Tells whether a person is typing, and so can be asked again. */
    boolean interactive();

    /**
     * Returns the next line, or nothing after the last.
     *
     * @param beforeWaiting runs first, if the line has yet to arrive
     */
    Optional<Line> read(String prompt, Runnable beforeWaiting) throws IOException;

    /** Returns how many lines fit on the screen. */
    int rows();

    /** Adds the credentials of whoever is typing to a space's URL. */
    default SpaceUrl signOn(SpaceUrl url) {
        return url;
    }

    void print(String line);

    /** Reports an error or a warning. */
    void complain(String line);
}
