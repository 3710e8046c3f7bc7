package io.qspace.itests.container.ejb;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static io.qspace.itests.container.Fixture.textOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** An EJB's queue work and database work share one fate, through either facade. */
@ArquillianTest
public class EjbTransactionIT {
    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(EjbTransactionIT.class).addClasses(Clerk.class);
    }

    @Inject
    private Clerk clerk;

    @Resource(lookup = Fixture.FACTORY)
    private ConnectionFactory factory;

    @Test
    void aNativeSendSharesTheFateOfItsRow() {
        sendSharesTheFateOfItsRow("EJB.NATIVE.SEND", queue -> send(queue, Envelope.text(queue)));
    }

    @Test
    void aJmsSendSharesTheFateOfItsRow() {
        sendSharesTheFateOfItsRow("EJB.JMS.SEND", this::sendByJms);
    }

    @Test
    void aNativeReceiveSharesTheFateOfItsRow() {
        receiveSharesTheFateOfItsRow(
                "EJB.NATIVE.RECEIVE", queue -> receive(queue).text());
    }

    @Test
    void aJmsReceiveSharesTheFateOfItsRow() {
        receiveSharesTheFateOfItsRow("EJB.JMS.RECEIVE", this::receiveByJms);
    }

    @Test
    void bothFacadesCanJoinOneTransaction() {
        String queue = "EJB.BOTH";
        define(queue);
        Runnable work = () -> {
            send(queue, Envelope.text("native"));
            note(queue);
            sendByJms(queue);
        };

        clerk.rollBack(work);
        assertThat(depth(queue)).isZero();

        clerk.commit(work);
        assertThat(List.of(receiveByJms(queue), receive(queue).text())).containsExactlyInAnyOrder("native", queue);
        assertThat(notes(queue)).isOne();
    }

    @Test
    void anInnerTransactionCommitsThoughTheOuterRollsBack() {
        String queue = "EJB.NESTED";
        define(queue);

        clerk.rollBack(() -> {
            try (Queues outer = lookup(Fixture.SPACE, QueueSpace.class).connect()) {
                outer.enqueue(queue, Envelope.text("before"));
                clerk.commitApart(() -> send(queue, Envelope.text("inner")));
                outer.enqueue(queue, Envelope.text("after"));
            }
        });

        assertThat(receive(queue).text()).isEqualTo("inner");
        assertThat(depth(queue)).isZero();
    }

    @Test
    void aDatabaseThatRefusesToPrepareUndoesTheSend() {
        String queue = "EJB.VETO";
        define(queue);

        assertThatThrownBy(() -> clerk.commit(() -> {
                    send(queue, Envelope.text(queue));
                    useATemporaryTable();
                }))
                .hasStackTraceContaining("cannot PREPARE");

        assertThat(depth(queue)).isZero();
    }

    private void sendSharesTheFateOfItsRow(String queue, Consumer<String> sender) {
        define(queue);
        Runnable work = () -> {
            note(queue);
            sender.accept(queue);
        };

        clerk.rollBack(work);
        assertThatThrownBy(() -> clerk.fail(work)).hasMessageContaining("planned failure");
        assertThat(depth(queue)).isZero();
        assertThat(notes(queue)).isZero();

        clerk.commit(work);
        assertThat(receive(queue).text()).isEqualTo(queue);
        assertThat(depth(queue)).isZero();
        assertThat(notes(queue)).isOne();
    }

    private void receiveSharesTheFateOfItsRow(String queue, Function<String, String> receiver) {
        define(queue);
        send(queue, Envelope.text(queue));
        Runnable work = () -> note(receiver.apply(queue));

        clerk.rollBack(work);
        assertThatThrownBy(() -> clerk.fail(work)).hasMessageContaining("planned failure");
        assertThat(depth(queue)).isOne();
        assertThat(notes(queue)).isZero();

        clerk.commit(work);
        assertThat(depth(queue)).isZero();
        assertThat(notes(queue)).isOne();
    }

    private void sendByJms(String queue) {
        try (var connection = factory.createConnection()) {
            Session session = connection.createSession();
            session.createProducer(session.createQueue(queue)).send(session.createTextMessage(queue));
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }

    private String receiveByJms(String queue) {
        try (var connection = factory.createConnection()) {
            Session session = connection.createSession();
            connection.start();
            return textOf(session.createConsumer(session.createQueue(queue)).receive(Fixture.PATIENCE.toMillis()));
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }

    /** PostgreSQL allows this, and then votes no. */
    private static void useATemporaryTable() {
        try (var connection = lookup("java:/jdbc/Bank", DataSource.class).getConnection();
                var statement = connection.createStatement()) {
            statement.execute("create temporary table scratch (n int)");
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
