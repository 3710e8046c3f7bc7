package io.qspace.itests.container.tracing;

import io.opentelemetry.api.trace.Span;
import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;

/** Replies with the id of the trace that it runs in. */
@MessageDriven
@ServiceName("TRACED")
public class Traced implements Service {
    @Override
    public Reply call(Delivery request) {
        return Reply.success(Span.current().getSpanContext().getTraceId());
    }
}
