package io.qspace.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CamelIT extends ClientFixture {
    /** Replies come on a temporary queue, on a shared one by selector, and on one of the requester's own. */
    @ParameterizedTest
    @ValueSource(strings = {"Temporary", "Shared&replyTo=REPLIES", "Exclusive&replyTo=REPLIES"})
    void eachRequestGetsItsOwnReply(String replyToType) throws Exception {
        try (CamelContext camel = new DefaultCamelContext()) {
            camel.addComponent("jms", JmsComponent.jmsComponentAutoAcknowledge(qspace));
            RouteBuilder.addRoutes(
                    camel,
                    route -> route.from("jms:queue:QUOTES?concurrentConsumers=3&receiveTimeout=100")
                            .transform()
                            .simple("price of ${body}"));
            camel.start();
            ProducerTemplate requester = camel.createProducerTemplate();
            String quotes = "jms:queue:QUOTES?requestTimeout=60000&receiveTimeout=100&replyToType=" + replyToType;

            List<CompletableFuture<String>> replies = IntStream.range(0, 20)
                    .mapToObj(i -> requester.asyncRequestBody(quotes, "item " + i, String.class))
                    .toList();

            for (int i = 0; i < replies.size(); i++) {
                assertThat(replies.get(i).get()).isEqualTo("price of item " + i);
            }
            requester.stop();
        }
        assertThat(depth("QUOTES")).isZero();
    }
}
