package io.qspace.internal.port;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.MessageTypes;
import io.qspace.internal.trace.Tracing;

/** How replies and notices refer to their request. */
public final class Replies {
    private Replies() {}

    /**
     * Fills in what the answer leaves open: its trace context, its correlation id, its type and, if it asks for a reply itself, its failure
     * queue. It gets the persistence that the request asks for.
     */
    public static Envelope answering(Delivery request, Envelope answer) {
        Envelope traced = Tracing.inherit(request.envelope(), answer);
        Envelope correlated = answer.correlationId().isPresent() ? traced : correlate(request, traced);
        Envelope typed =
                answer.messageType() == MessageTypes.DATAGRAM ? correlated.messageType(MessageTypes.REPLY) : correlated;
        Envelope reply =
                request.envelope().replyPersistence().map(typed::persistence).orElse(typed);
        if (answer.replyTo().isPresent() && answer.failTo().isEmpty()) {
            return request.envelope().failTo().map(reply::failTo).orElse(reply);
        }
        return reply;
    }

    /** Gives an answer the request's correlation id, or its message id if it has none. */
    public static Envelope correlate(Delivery request, Envelope answer) {
        return request.envelope()
                .binaryCorrelationId()
                .map(answer::correlationId)
                .orElseGet(() -> answer.correlationId(
                        request.correlationId().orElseGet(() -> request.id().toString())));
    }
}
