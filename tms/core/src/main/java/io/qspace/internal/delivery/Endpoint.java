package io.qspace.internal.delivery;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import org.jspecify.annotations.Nullable;

/**
 * Application code, and the means to wrap a call to it in a global transaction. One thread uses it: {@link #begin},
 * {@link #call}, {@link #complete}, and so on again.
 */
public interface Endpoint extends AutoCloseable {
    /** Tells whether {@link #begin} starts a global transaction. If not, the loop uses a local one. */
    boolean isTransacted();

    /** Starts a delivery. If this throws, it leaves no transaction behind. */
    void begin() throws Exception;

    /** Runs the application. What a listener returns is ignored. */
    @Nullable
    Reply call(Delivery request) throws Exception;

    /** Tells whether {@link #call} threw this because its host turned the call away, as when it is being undeployed. */
    default boolean wasTurnedAway(Throwable thrown) {
        return false;
    }

    /** Dooms the global transaction. */
    void setRollbackOnly();

    /** Ends the delivery, and tells whether it committed a global transaction. */
    boolean complete() throws Exception;

    @Override
    void close();
}
