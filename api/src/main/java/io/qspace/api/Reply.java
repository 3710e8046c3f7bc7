package io.qspace.api;

/**
 * What a {@link Service} answers. Whatever is sent back carries the request's correlation id, or the request's message
 * id if it had none, unless the reply's envelope has a correlation id of its own.
 */
public final class Reply {
    private final Envelope envelope;
    private final boolean success;

    private Reply(Envelope envelope, boolean success) {
        this.envelope = Checks.present(envelope, "The reply");
        this.success = success;
    }

    /** Commits the service's work, and replies with no body. */
    public static Reply success() {
        return success(Envelope.empty());
    }

    /** Commits the service's work, and replies with this text. */
    public static Reply success(String text) {
        return success(Envelope.text(text));
    }

    /**
     * Commits the service's work together with the dequeue and this reply. If the request named no reply queue, no reply
     * is sent.
     *
     * <p>To chain services, let the request's reply queue be the next service's, and say in this envelope where that
     * one should reply. Such an envelope inherits the request's failure queue unless it names one.
     */
    public static Reply success(Envelope envelope) {
        return new Reply(envelope, true);
    }

    /** Undoes the service's work and refuses the request for good, with this explanation. */
    public static Reply reject(String text) {
        return reject(Envelope.text(text));
    }

    /**
     * Undoes the service's work and refuses the request for good. This envelope goes, as a notice with a {@link
     * Failure}, to the request's failure queue, else to its reply queue; with neither, the request goes to the error
     * queue.
     */
    public static Reply reject(Envelope envelope) {
        return new Reply(envelope, false);
    }

    /** Tells a success from a rejection. */
    public boolean isSuccess() {
        return success;
    }

    /** Returns the message to send back. */
    public Envelope envelope() {
        return envelope;
    }

    /**
     * Returns the body as text.
     *
     * @throws QSpaceException as {@link Delivery#text()} does
     */
    public String text() {
        return Delivery.of("", envelope).text();
    }

    @Override
    public String toString() {
        return (success ? "Reply[success, " : "Reply[reject, ") + envelope + "]";
    }
}
