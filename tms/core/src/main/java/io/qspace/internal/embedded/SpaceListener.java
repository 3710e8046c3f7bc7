package io.qspace.internal.embedded;

import io.qspace.internal.port.Sessions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Lets other processes reach a space while its owner has it open. Found by {@link java.util.ServiceLoader}. */
public interface SpaceListener {
    /**
     * Starts to serve a space whose directory the caller has locked. Closing the result interrupts the calls in
     * progress, closes the sessions and removes whatever was created.
     */
    Closeable listen(Path directory, Sessions sessions) throws IOException;
}
