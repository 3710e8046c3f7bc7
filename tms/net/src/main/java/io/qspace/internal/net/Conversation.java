package io.qspace.internal.net;

/** The answering end of one connection's {@link PeerCall}s. */
public interface Conversation extends AutoCloseable {
    /**
     * Returns the call's result, or refuses it with a {@link io.qspace.api.QSpaceException}. Any other exception drops
     * the link. Each call has a thread of its own, which is interrupted when the link goes.
     */
    Object answer(PeerCall<?> call);

    /** Called once, after the last call has returned and before the guest's session is closed. */
    @Override
    void close();
}
