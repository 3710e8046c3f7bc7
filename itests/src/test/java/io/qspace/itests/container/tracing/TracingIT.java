package io.qspace.itests.container.tracing;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.itests.container.Archives;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class TracingIT {
    private static final String TRACE = "0123456789abcdef0123456789abcdef";

    @Deployment
    public static WebArchive deployment() {
        WebArchive war = Archives.forTest(TracingIT.class).addClass(Traced.class);
        war.delete("META-INF/MANIFEST.MF");
        return war.setManifest(new StringAsset(
                "Dependencies: deployment.qspace.rar, io.opentelemetry.api,\n  io.opentelemetry.context\n"));
    }

    @Test
    void aServiceAndItsReplyAreInTheSendersTraceWithTheServersOwnOpenTelemetry() {
        define("TRACED.REPLIES");
        var sender = SpanContext.create(TRACE, "00000000000000aa", TraceFlags.getSampled(), TraceState.getDefault());
        try (Scope unused = Span.wrap(sender).makeCurrent()) {
            send("TRACED", Envelope.text("which trace?").replyTo("TRACED.REPLIES"));
        }

        Delivery reply = receive("TRACED.REPLIES");

        assertThat(reply.text()).isEqualTo(TRACE);
        assertThat(reply.envelope().properties().get("traceparent")).asString().startsWith("00-" + TRACE);
    }
}
