package io.qspace.internal.trace;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import java.util.List;

/** Joins a sender's trace to its consumer's, where the application has the OpenTelemetry API. Thread-safe. */
public final class Tracing {
    private static final List<String> PROPERTIES = List.of("traceparent", "tracestate");

    /** What W3C Trace Context asks an intermediary to pass on. */
    private static final int MAX_CHARS = 512;

    private static final boolean HAS_API = hasApi();

    /** The handling of one message. Its context is the thread's until it is closed. */
    public interface Handling extends AutoCloseable {
        default void failed(String cause) {}

        @Override
        default void close() {}
    }

    private static final Handling UNTRACED = new Handling() {};

    private Tracing() {}

    /** Gives a message the context of the thread's span, if there is one. */
    public static Envelope stamp(Envelope envelope) {
        return HAS_API ? Spans.stamp(envelope) : envelope;
    }

    public static Handling handle(Delivery delivery) {
        return HAS_API ? Spans.handle(delivery) : UNTRACED;
    }

    /** Gives an answer its request's context, unless it has one of its own. This needs no API. */
    public static Envelope inherit(Envelope request, Envelope answer) {
        if (answer.properties().containsKey(PROPERTIES.get(0))) {
            return answer;
        }
        Envelope traced = answer;
        for (String name : PROPERTIES) {
            if (request.properties().get(name) instanceof String value && value.length() <= MAX_CHARS) {
                traced = traced.property(name, value);
            }
        }
        return traced;
    }

    private static boolean hasApi() {
        try {
            Class.forName("io.opentelemetry.api.trace.Span", false, Tracing.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError absent) {
            return false;
        }
    }
}
