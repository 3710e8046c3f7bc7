package io.qspace.internal.port;

import io.qspace.internal.model.Definition;

/**
 * Something that runs beside a working engine, in its owner or in a replicated space's leader. Thread-safe, and never
 * called under the space's lock. Until a space uses it, it must cost no thread, no write and no loading of Netty.
 */
public interface Attendant extends AutoCloseable {
    /** Found by {@link java.util.ServiceLoader}. */
    interface Provider {
        /** Makes an attendant that does nothing yet. Its sessions do not keep the space open. */
        Attendant attend(Sessions sessions);
    }

    /** Begins its work. In a space that is open only for a tool, it gets commands and is never started. */
    default void start() {}

    /** Hears, once started and on the thread of the command, that an object was defined, altered or deleted. */
    default void changed(Definition definition) {}

    /** Tells whether a command is this attendant's. */
    default boolean carriesOut(AttendantCommand<?> command) {
        return false;
    }

    /** Carries out a command of its own for a caller who has the right, and returns the result. */
    default Object perform(AttendantCommand<?> command, String principal) {
        throw new IllegalArgumentException(command + " is not for " + this);
    }

    /** Ends its work and waits for its threads. The engine may have stopped already. */
    @Override
    default void close() {}
}
