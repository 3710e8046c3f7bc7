package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.ra.ServiceActivationSpec;
import jakarta.jms.JMSContext;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TracingTest extends AdapterFixture {
    private final InMemorySpanExporter exported = InMemorySpanExporter.create();
    private final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(exported))
                    .build())
            .build();
    private final Span sender =
            sdk.getTracer("application").spanBuilder("order").startSpan();

    @ServiceName("PAY")
    static final class Pay implements Service {
        @Override
        public Reply call(Delivery request) {
            String span = Span.current().getSpanContext().getSpanId();
            return request.text().equals("bad") ? Reply.reject(span) : Reply.success(span);
        }
    }

    @BeforeEach
    void activate() throws Exception {
        adapter.endpointActivation(new Beans(coordinator, new Pay()), new ServiceActivationSpec());
    }

    @AfterEach
    void forgetTheGlobal() {
        GlobalOpenTelemetry.resetForTest();
    }

    @Test
    void aServiceRunsInASpanOfTheSendersTraceAndItsReplyNamesThatSpan() {
        GlobalOpenTelemetry.set(sdk);

        Delivery reply = askInTheSendersSpan(Envelope.text("good"));

        SpanData processing = processing();
        assertThat(processing.getName()).isEqualTo("process PAY");
        assertThat(processing.getKind()).isEqualTo(SpanKind.CONSUMER);
        assertThat(processing.getStatus().getStatusCode()).isEqualTo(StatusCode.UNSET);
        assertThat(processing.getTraceId()).isEqualTo(sender.getSpanContext().getTraceId());
        assertThat(processing.getParentSpanId())
                .isEqualTo(sender.getSpanContext().getSpanId());
        assertThat(reply.text()).isEqualTo(processing.getSpanId());
        assertThat(parentOf(reply)).startsWith(prefixOf(processing.getSpanContext()));
    }

    @Test
    void aRejectionMarksTheSpanAndItsNoticeStaysInTheTrace() {
        GlobalOpenTelemetry.set(sdk);

        Delivery notice = askInTheSendersSpan(Envelope.text("bad"));

        assertThat(processing().getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
        assertThat(parentOf(notice)).startsWith(prefixOf(processing().getSpanContext()));
    }

    @Test
    void withNoGlobalInstanceTheSendersSpanIsCarriedOnAndOneCanStillBeSet() {
        Delivery reply = askInTheSendersSpan(Envelope.text("good"));

        assertThat(reply.text()).isEqualTo(sender.getSpanContext().getSpanId());
        assertThat(parentOf(reply)).startsWith(prefixOf(sender.getSpanContext()));
        assertThat(GlobalOpenTelemetry.isSet()).isFalse();
    }

    @Test
    void aMessageThatIsSentOnLeavesItsOldTrace() {
        Delivery reply = askInTheSendersSpan(Envelope.text("good")
                .property("traceparent", "00-" + "1".repeat(32) + "-" + "2".repeat(16) + "-01")
                .property("tracestate", "vendor=old"));

        assertThat(parentOf(reply)).startsWith(prefixOf(sender.getSpanContext()));
        assertThat(reply.envelope().properties()).doesNotContainValue("vendor=old");
    }

    @Test
    void aMalformedContextDoesNotStopItsMessageAndNoSpanAddsNoProperty() {
        outside.enqueue("PAY", Envelope.text("good").replyTo("OUT").property("traceparent", 7));

        assertThat(take("OUT").envelope().properties()).isEmpty();
    }

    @Test
    void aListenerInJavaSeRunsInTheSendersTrace() throws Exception {
        var heard = new CompletableFuture<String>();
        try (var factory = new QSpaceConnectionFactory(url);
                JMSContext listening = factory.createContext();
                JMSContext sending = factory.createContext();
                Scope unused = sender.makeCurrent()) {
            listening
                    .createConsumer(listening.createQueue("OUT"))
                    .setMessageListener(message ->
                            heard.complete(Span.current().getSpanContext().getTraceId()));
            sending.createProducer().send(sending.createQueue("OUT"), "hello");

            assertThat(heard.get()).isEqualTo(sender.getSpanContext().getTraceId());
        }
    }

    private Delivery askInTheSendersSpan(Envelope request) {
        try (Scope unused = sender.makeCurrent()) {
            outside.enqueue("PAY", request.replyTo("OUT"));
        }
        return take("OUT");
    }

    private SpanData processing() {
        Server.await(() -> !exported.getFinishedSpanItems().isEmpty());
        return exported.getFinishedSpanItems().get(0);
    }

    private static String parentOf(Delivery delivery) {
        return (String) delivery.envelope().properties().get("traceparent");
    }

    private static String prefixOf(SpanContext span) {
        return "00-" + span.getTraceId() + "-" + span.getSpanId();
    }
}
