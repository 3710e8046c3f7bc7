package io.qspace.itests.container.service;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Receipt;
import io.qspace.itests.container.Archives;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class ServiceIT {
    private static final String REPLIES = "SERVICE.REPLIES";
    private static final String FAILURES = "SERVICE.FAILURES";
    private static final String ERRORS = Obedient.ERRORS;

    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(ServiceIT.class).addClasses(Obedient.class, Outside.class, Orders.class);
    }

    @BeforeEach
    void defineQueues() {
        define(REPLIES, FAILURES, Orders.SIDE_EFFECTS);
    }

    @Test
    void successCommitsTheDequeueTheWorkAndTheReply() {
        send("OBEY", request("succeed", "success"));

        Delivery reply = answer(REPLIES, "success");

        assertThat(reply.text()).isEqualTo("done");
        assertThat(reply.failure()).isEmpty();
        assertSettled("success", 1, 1);
    }

    @Test
    void anExceptionUndoesTheWorkAndTheRetrySucceeds() {
        send("OBEY", request("throw once", "retry"));

        assertThat(answer(REPLIES, "retry").text()).isEqualTo("done");
        assertSettled("retry", 2, 1);
    }

    @Test
    void repeatedExceptionsParkTheRequestWithOneNotice() {
        assertThat(parks("throw").cause()).contains("planned failure");
    }

    @Test
    void repeatedRollbacksParkTheRequestWithOneNoticeAndNoReply() {
        assertThat(parks("roll back").cause()).isNotBlank();
    }

    @Test
    void aRejectionUndoesTheWorkAndGivesOneNoticeWithoutRetry() {
        Receipt request = send("OBEY", request("reject", "rejection"));

        Delivery notice = answer(FAILURES, "rejection");

        assertThat(notice.text()).isEqualTo("no funds");
        assertThat(notice.failure().map(Failure::kind)).contains(Failure.Kind.REJECTED);
        assertThat(notice.failure().map(Failure::messageId)).contains(request.id());
        assertSettled("rejection", 1, 0);
    }

    @Test
    void withNoFailureQueueTheNoticeGoesToTheReplyQueue() {
        send("OBEY", Envelope.text("reject").correlationId("no failTo").replyTo(REPLIES));

        assertThat(answer(REPLIES, "no failTo").failure().map(Failure::kind)).contains(Failure.Kind.REJECTED);
        assertSettled("no failTo", 1, 0);
    }

    @Test
    void withNobodyToTellARejectedRequestGoesToTheErrorQueue() {
        Receipt request = send("OBEY", Envelope.text("reject").correlationId("nobody"));

        assertThat(answer(ERRORS, "nobody").id()).isEqualTo(request.id());
        assertSettled("nobody", 1, 0);
    }

    @Test
    void aReplyToAMissingQueueGoesToAnErrorQueueAndTheWorkCommits() {
        send("OBEY", Envelope.text("succeed").correlationId("astray").replyTo("NO.SUCH.QUEUE"));

        Delivery reply = answer(QueueDefinition.SPACE_ERROR_QUEUE, "astray");

        assertThat(reply.text()).isEqualTo("done");
        assertThat(reply.failure().map(Failure::kind)).contains(Failure.Kind.UNDELIVERABLE);
        assertSettled("astray", 1, 1);
    }

    @Test
    void aServiceOutsideTheTransactionKeepsTheWorkOfEachAttemptAndRepliesOnce() {
        send("OBEY.OUTSIDE", request("throw once", "outside"));

        assertThat(answer(REPLIES, "outside").text()).isEqualTo("done");
        assertSettled("outside", 2, 2);
    }

    @Test
    void aRejectionOutsideTheTransactionKeepsTheWorkAndGivesOneNotice() {
        send("OBEY.OUTSIDE", request("reject", "outside rejection"));

        assertThat(answer(FAILURES, "outside rejection").text()).isEqualTo("no funds");
        assertSettled("outside rejection", 1, 1);
    }

    private static Failure parks(String text) {
        Receipt request = send("OBEY", request(text, text));

        Failure failure = answer(FAILURES, text).failure().orElseThrow();

        assertThat(failure.kind()).isEqualTo(Failure.Kind.PARKED);
        assertThat(failure.deliveryCount()).isEqualTo(3);
        assertThat(answer(ERRORS, text).id()).isEqualTo(request.id());
        assertSettled(text, 3, 0);
        return failure;
    }

    private static Envelope request(String text, String id) {
        return Envelope.text(text).correlationId(id).replyTo(REPLIES).failTo(FAILURES);
    }

    private static Delivery answer(String queue, String id) {
        return receive(queue, Match.correlationId(id));
    }

    /** With the request gone and the answer queues empty, no second answer exists or can come. */
    private static void assertSettled(String id, int calls, int effects) {
        for (int i = 0; i < effects; i++) {
            assertThat(receive(Orders.SIDE_EFFECTS).text()).isEqualTo(id);
        }
        for (String queue : List.of("OBEY", "OBEY.OUTSIDE", REPLIES, FAILURES, ERRORS, Orders.SIDE_EFFECTS)) {
            assertThat(depth(queue)).as(queue).isZero();
        }
        assertThat(notes(id)).as("rows").isEqualTo(effects);
        assertThat(Orders.CALLS).containsEntry(id, calls);
    }
}
