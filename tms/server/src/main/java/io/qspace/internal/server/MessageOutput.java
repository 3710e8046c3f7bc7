package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.internal.server.tool.MessageJson;
import org.jspecify.annotations.Nullable;

/** Writes messages to standard output, each in full before the call returns. */
final class MessageOutput implements AutoCloseable {
    static final String JSON_HELP = "Prints a JSON array of whole messages, one on each line.";

    private final Surroundings surroundings;
    private final Progress progress;
    private final @Nullable JsonListing listing;
    private long written;

    MessageOutput(Console console, boolean json) {
        this.surroundings = console.surroundings();
        this.progress = console.progress();
        this.listing = json ? new JsonListing(surroundings) : null;
    }

    void write(Delivery message) {
        if (listing != null) {
            listing.add(MessageJson.of(message));
        } else if (surroundings.atTerminal()) {
            surroundings.writeLine(new String(message.bytes(), UTF_8)
                    .replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?")
                    .getBytes(UTF_8));
        } else {
            surroundings.writeLine(message.bytes());
        }
        if (!surroundings.atTerminal()) {
            progress.count(++written, "message", "messages");
        }
    }

    /** Ends the listing even after a failure, or its reader could not parse the messages that get has removed. */
    @Override
    public void close() {
        progress.close();
        if (listing != null) {
            listing.finish();
        }
    }
}
