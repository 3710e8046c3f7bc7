package io.qspace.internal.server.qmadmin;

import io.qspace.internal.server.tool.Attachment;
import java.io.IOException;
import java.util.List;

/** Where the shell finds its spaces by name. */
sealed interface Device permits LocalDevice, RemoteDevice {
    boolean has(String space) throws IOException;

    List<String> spaces() throws IOException;

    Attachment attach(String space);

    /** Returns a space's directory or URL. */
    String locationOf(String space);

    /** For the commands that work on files. Throws a {@link Refusal} if those are on another machine. */
    LocalDevice local();
}
