package io.qspace.internal.server.doctor;

import java.nio.file.Path;
import java.util.List;

/** What a server's configuration file says. */
interface ApplicationServer {
    List<Check> checks();

    /** Returns the PostgreSQL databases of its XA data sources. */
    List<Database> databases();

    /** Returns where the adapter keeps its space unless told otherwise. */
    Path usualSpace();
}
