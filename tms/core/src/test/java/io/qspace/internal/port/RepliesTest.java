package io.qspace.internal.port;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RepliesTest {
    private static final Map<String, Object> CONTEXT = Map.of("traceparent", "00-a-b-01", "tracestate", "v=1");
    private static final Envelope REQUEST = Envelope.text("request").properties(CONTEXT);
    private static final Envelope ANSWER = Envelope.text("answer");

    @Test
    void anAnswerStaysInItsRequestsTrace() {
        assertThat(propertiesOf(REQUEST.property("amount", 5), ANSWER)).isEqualTo(CONTEXT);
    }

    @Test
    void anAnswerKeepsAContextOfItsOwn() {
        assertThat(propertiesOf(REQUEST, ANSWER.property("traceparent", "own")))
                .isEqualTo(Map.of("traceparent", "own"));
    }

    @Test
    void anOversizedStateIsNotPassedOn() {
        assertThat(propertiesOf(REQUEST.property("tracestate", "x".repeat(513)), ANSWER))
                .containsOnlyKeys("traceparent");
    }

    private static Map<String, Object> propertiesOf(Envelope request, Envelope answer) {
        return Replies.answering(Delivery.of("Q", request), answer).properties();
    }
}
