package io.qspace.internal.net;

/**
 * A call that one space makes of another, outside the session port. A package adds calls as records in a sealed
 * interface that extends this one, sends them on a {@link PeerLink}, and answers them in a {@link Dialect}.
 *
 * @param <R> the result
 */
@SuppressWarnings("UnusedTypeParameter") // The result's codec is derived from it.
public interface PeerCall<R> {
    /** The result of a call that has none. */
    record Done() {}
}
