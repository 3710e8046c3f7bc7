package io.qspace.itests.container.visibility;

import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.notes;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import io.qspace.itests.container.visibility.BetweenCommits.Sight;
import jakarta.annotation.Resource;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.OperateOnDeployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The same two transactions run on the shipped adapter, and on a copy whose hold is off. */
@ArquillianTest
public class VisibilityHoldIT {
    private static final String UNHELD_SPACE = "java:/unheld/QueueSpace";
    private static final Sight MESSAGE_BEFORE_ITS_ROW = new Sight(true, true, false);
    private static final Sight COMMITTED_BUT_HIDDEN = new Sight(true, false, false);

    @Deployment(name = "unheld adapter", order = 1, testable = false)
    public static ResourceAdapterArchive unheldAdapter() throws IOException {
        return Archives.adapter("unheld", "qspace:file:${jboss.server.data.dir}/unheld", 0);
    }

    @Deployment(name = "unheld", order = 2)
    public static WebArchive unheld() {
        return ShrinkWrap.create(WebArchive.class, "WithoutHold.war")
                .merge(Archives.forTest(VisibilityHoldIT.class, "unheld"))
                .addClasses(BetweenCommits.class, Watched.class);
    }

    @Deployment(name = "held", order = 3)
    public static WebArchive held() {
        return Archives.forTest(VisibilityHoldIT.class).addClasses(BetweenCommits.class, Watched.class);
    }

    @Resource
    private UserTransaction transaction;

    @Test
    @OperateOnDeployment("unheld")
    void withoutTheHoldASentMessageShowsBeforeItsRow() throws Exception {
        assertThat(sightOfASend(UNHELD_SPACE, "UNHELD.SEND")).isEqualTo(MESSAGE_BEFORE_ITS_ROW);
    }

    @Test
    @OperateOnDeployment("held")
    void withTheHoldASentMessageWaitsForItsRow() throws Exception {
        assertThat(sightOfASend(Fixture.SPACE, "HELD.SEND")).isEqualTo(COMMITTED_BUT_HIDDEN);
    }

    @Test
    @OperateOnDeployment("unheld")
    void withoutTheHoldAReplyShowsBeforeItsRow() throws Exception {
        assertThat(sightOfAReply(UNHELD_SPACE, "UNHELD.REPLY")).isEqualTo(MESSAGE_BEFORE_ITS_ROW);
    }

    @Test
    @OperateOnDeployment("held")
    void withTheHoldAReplyWaitsForItsRow() throws Exception {
        assertThat(sightOfAReply(Fixture.SPACE, "HELD.REPLY")).isEqualTo(COMMITTED_BUT_HIDDEN);
    }

    private Sight sightOfASend(String spaceName, String queue) throws Exception {
        QueueSpace space = lookup(spaceName, QueueSpace.class);
        var sight = new CompletableFuture<Sight>();
        transaction.begin();
        try (Queues queues = space.connect()) {
            queues.define(QueueDefinition.named(queue));
            queues.enqueue(queue, Envelope.empty());
        }
        BetweenCommits.watch(space, queue, sight);
        note(queue);
        transaction.commit();

        try (Queues queues = space.connect()) {
            assertThat(queues.dequeue(queue))
                    .as("the message, as soon as commit returns")
                    .isPresent();
        }
        assertThat(notes(queue)).isOne();
        return sight.getNow(null);
    }

    private static Sight sightOfAReply(String spaceName, String replies) throws Exception {
        try (Queues queues = lookup(spaceName, QueueSpace.class).connect()) {
            queues.define(QueueDefinition.named(replies));
            queues.enqueue("WATCHED", Envelope.text(spaceName).replyTo(replies));
            Sight sight = Watched.SIGHT.get(Fixture.PATIENCE.toSeconds(), SECONDS);
            assertThat(queues.dequeue(replies, Fixture.PATIENCE)).isPresent();
            return sight;
        }
    }
}
