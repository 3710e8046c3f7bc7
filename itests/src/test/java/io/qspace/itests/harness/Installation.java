package io.qspace.itests.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;

/** An application server with the RAR and the bank's data source. Its state outlives each of its processes. */
public interface Installation {
    /** Has the next start deploy this archive. */
    void add(Path archive) throws IOException;

    /** Starts the server, and returns once everything is deployed. */
    ChildProcess start(String... javaOptions) throws IOException;

    /** Starts the server, and returns at once. */
    ChildProcess launch(String... javaOptions) throws IOException;

    /** The server's log, to which every start adds. */
    ServerLog log();

    URI http();

    Path spaceDirectory();
}
