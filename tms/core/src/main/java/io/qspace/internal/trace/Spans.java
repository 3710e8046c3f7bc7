package io.qspace.internal.trace;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All use of the OpenTelemetry API. It is loaded only where that is on the class path. */
final class Spans {
    private static final String TRACE_STATE = "tracestate";

    /** An older API can only be asked for its global instance at the price of fixing it, which is not ours to do. */
    private static final boolean MAY_ASK_FOR_GLOBAL = Arrays.stream(GlobalOpenTelemetry.class.getMethods())
            .anyMatch(method -> method.getName().equals("getOrNoop"));

    private Spans() {}

    static Envelope stamp(Envelope envelope) {
        if (!Span.current().getSpanContext().isValid()) {
            return envelope;
        }
        Map<String, String> context = new HashMap<>();
        if (envelope.properties().containsKey(TRACE_STATE)) {
            // A message that is sent on must not keep another trace's state.
            context.put(TRACE_STATE, "");
        }
        W3CTraceContextPropagator.getInstance()
                .inject(Context.current(), context, (unused, name, value) -> context.put(name, value));
        return envelope.properties(context);
    }

    @SuppressWarnings("MustBeClosedChecker") // The caller closes the handling.
    static Tracing.Handling handle(Delivery delivery) {
        Context sender = W3CTraceContextPropagator.getInstance()
                .extract(Context.root(), delivery.envelope(), new PropertyGetter());
        String source = delivery.topic().orElse(delivery.queue());
        Span span = (MAY_ASK_FOR_GLOBAL ? GlobalOpenTelemetry.getOrNoop() : OpenTelemetry.noop())
                .getTracer("io.qspace")
                .spanBuilder("process " + source)
                .setParent(sender)
                .setSpanKind(SpanKind.CONSUMER)
                .startSpan();
        if (span.isRecording()) {
            span.setAttribute("messaging.system", "qspace")
                    .setAttribute("messaging.operation.type", "process")
                    .setAttribute("messaging.destination.name", source)
                    .setAttribute("messaging.message.id", delivery.id().toString());
        }
        return new InSpan(span, sender.with(span).makeCurrent());
    }

    private record InSpan(Span span, Scope scope) implements Tracing.Handling {
        @Override
        public void failed(String cause) {
            span.setStatus(StatusCode.ERROR, cause);
        }

        @Override
        public void close() {
            scope.close();
            span.end();
        }
    }

    private static final class PropertyGetter implements TextMapGetter<Envelope> {
        @Override
        public Iterable<String> keys(Envelope envelope) {
            return envelope.properties().keySet();
        }

        @Override
        public @Nullable String get(@Nullable Envelope envelope, String name) {
            return envelope != null && envelope.properties().get(name) instanceof String value ? value : null;
        }
    }
}
