package io.qspace.internal.port;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;

/** How replies and notices refer to their request. */
public final class Replies {
    private Replies() {}

    /** Fills in what the answer leaves open: its correlation id and, if it asks for a reply itself, its failure queue. */
    public static Envelope answering(Delivery request, Envelope answer) {
        Envelope correlated = answer.correlationId().isPresent() ? answer : correlate(request, answer);
        if (answer.replyTo().isPresent() && answer.failTo().isEmpty()) {
            return request.envelope().failTo().map(correlated::failTo).orElse(correlated);
        }
        return correlated;
    }

    private static Envelope correlate(Delivery request, Envelope answer) {
        return request.envelope()
                .binaryCorrelationId()
                .map(answer::correlationId)
                .orElseGet(() -> answer.correlationId(
                        request.correlationId().orElseGet(() -> request.id().toString())));
    }
}
