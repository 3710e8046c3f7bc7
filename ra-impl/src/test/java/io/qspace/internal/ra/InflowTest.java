package io.qspace.internal.ra;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.ra.ListenerActivationSpec;
import io.qspace.ra.ServiceActivationSpec;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.work.Work;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import org.jboss.as.ejb3.component.EJBComponentUnavailableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InflowTest extends AdapterFixture {
    private static final Envelope REQUEST =
            Envelope.text("request").correlationId("c1").replyTo("OUT");

    private final ActivationProperties spec = new ServiceActivationSpec();
    private final AtomicInteger calls = new AtomicInteger();

    @ServiceName("ECHO")
    static final class Echo implements Service {
        @Override
        public Reply call(Delivery request) {
            return Reply.success(request.text());
        }
    }

    @Test
    void serviceReadsTheQueueOfItsNameAndItsReplyWaitsForTheWholeTransaction() throws Exception {
        List<Long> visibleEarly = new CopyOnWriteArrayList<>();
        try (var watcher = connect(url)) {
            coordinator.afterCommits =
                    () -> visibleEarly.add(watcher.dequeue("OUT").stream().count());
            adapter.endpointActivation(new Beans(coordinator, new Echo()), spec);
            outside.enqueue("ECHO", REQUEST);
            Server.await(() -> !visibleEarly.isEmpty());
        }

        Delivery reply = take("OUT");
        assertThat(visibleEarly).containsExactly(0L);
        assertThat(reply.text()).isEqualTo("request");
        assertThat(reply.correlationId()).contains("c1");
        assertThat(outside.depth("ECHO")).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rejectionSendsOneNoticeAndIsNotRetried(boolean transacted) throws Exception {
        serve(transacted, request -> Reply.reject("no funds"));
        outside.enqueue("IN", REQUEST);

        Delivery notice = take("OUT");
        adapter.stop();

        assertThat(notice.text()).isEqualTo("no funds");
        assertThat(notice.failure().orElseThrow().kind()).isEqualTo(Failure.Kind.REJECTED);
        assertThat(calls).hasValue(1);
        assertThat(outside.depth("IN") + outside.depth("OUT")).isZero();
    }

    @Test
    void rejectionUndoesTheServicesOwnWork() throws Exception {
        PooledConnection own = connection(factory(adapter));
        serve(true, request -> {
            try {
                coordinator.enlist(own.getXAResource());
                handle(own).enqueue("OUT", Envelope.text("side effect"));
            } catch (XAException | ResourceException e) {
                throw new IllegalStateException(e);
            }
            return Reply.reject("no funds");
        });
        outside.enqueue("IN", REQUEST);

        assertThat(take("OUT").text()).isEqualTo("no funds");
        adapter.stop();
        assertThat(outside.depth("OUT")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true"})
    void exceptionIsRetriedAndThenParkedWithItsRootCause(boolean transacted, boolean hasRegistry) throws Exception {
        server.hasRegistry = hasRegistry;
        serve(transacted, request -> {
            throw new ArithmeticException("overflow");
        });
        outside.enqueue("IN", REQUEST);

        Failure failure = take(SPACE_ERROR_QUEUE).failure().orElseThrow();
        assertThat(failure.origin()).isEqualTo("IN");
        assertThat(calls).hasValue(3);
        assertThat(failure.cause()).isEqualTo("java.lang.ArithmeticException: overflow");
    }

    @Test
    void rollbackOnlyWithdrawsTheReply() throws Exception {
        serve(true, request -> {
            coordinator.setRollbackOnly();
            return Reply.success("done");
        });
        outside.enqueue("IN", REQUEST);

        assertThat(take(SPACE_ERROR_QUEUE).failure().orElseThrow().cause()).contains("marked for rollback");
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void failureToEnlistCostsTheMessageNothing() throws Exception {
        serve(true, request -> Reply.success("delivery " + request.deliveryCount()))
                .enlistmentsToFail
                .set(2);
        outside.enqueue("IN", REQUEST);

        assertThat(take("OUT").text()).isEqualTo("delivery 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void callThatTheContainerTurnsAwayCostsTheMessageNothing(boolean transacted) throws Exception {
        serve(transacted, request -> Reply.success("delivery " + request.deliveryCount()))
                .callsToTurnAway
                .set(3);
        outside.enqueue("IN", REQUEST);

        assertThat(take("OUT").text()).isEqualTo("delivery 1");
    }

    @Test
    void beanWhoseOwnCallToAnotherIsTurnedAwayHasFailed() throws Exception {
        serve(true, request -> {
            throw new EJBComponentUnavailableException();
        });
        outside.enqueue("IN", REQUEST);

        assertThat(take(SPACE_ERROR_QUEUE).failure().orElseThrow().deliveryCount())
                .isEqualTo(3);
    }

    @Test
    void listenerGetsWhatItsSelectorMatchesAndSendsNoReply() throws Exception {
        BlockingQueue<Message> received = new LinkedBlockingQueue<>();
        var listening = new ListenerActivationSpec();
        listening.setDestination("IN");
        listening.setMessageSelector("colour = 'red'");
        adapter.endpointActivation(new Beans(coordinator, (MessageListener) received::add), listening);

        outside.enqueue("IN", Envelope.text("blue").property("colour", "blue"));
        outside.enqueue("IN", REQUEST.property("colour", "red"));

        assertThat(received.take().getBody(String.class)).isEqualTo("request");
        adapter.stop();
        assertThat(outside.depth("IN")).isEqualTo(1);
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void activationPropertiesAlterTheQueue() throws Exception {
        spec.setMaxDeliveries("2");
        spec.setRetryDelayMillis("0, 3600000");
        spec.setErrorQueue("IN.ERRORS");
        serve(true, request -> null);
        outside.enqueue("IN", REQUEST);

        assertThat(take("IN.ERRORS").failure().orElseThrow().deliveryCount()).isEqualTo(2);
    }

    @Test
    void redeployingOneBeanLeavesTheOtherRunningAndNothingBehind() throws Exception {
        serve(true, request -> Reply.success("still here"));
        Beans echo = new Beans(coordinator, new Echo());
        for (int i = 0; i < 5; i++) {
            var echoSpec = new ServiceActivationSpec();
            adapter.endpointActivation(echo, echoSpec);
            outside.enqueue("ECHO", REQUEST);
            take("OUT");
            adapter.endpointDeactivation(echo, echoSpec);
            adapter.endpointDeactivation(echo, echoSpec);
            assertThat(echo.unreleased).hasValue(0);
        }
        Server.await(() -> server.working.size() == 1);

        outside.enqueue("IN", REQUEST);
        assertThat(take("OUT").text()).isEqualTo("still here");
    }

    @Test
    void workerThatFinishesDoesNotStopItsLoopButOneThatIsReleasedDoes() throws Exception {
        serve(true, request -> Reply.success());
        Work worker = server.working.iterator().next();
        AtomicInteger releases = new AtomicInteger();
        LongWork.schedule(server.workManager, () -> {}, releases::incrementAndGet);
        Server.await(() -> server.working.size() == 1);
        assertThat(releases).hasValue(0);

        worker.release();

        Server.await(server.working::isEmpty);
    }

    @ParameterizedTest
    @CsvSource({
        "Destination, two words",
        "Destination, java:/jms/Orders",
        "DestinationLookup, java:/missing",
        "DestinationType, jakarta.jms.Topic",
        "ConnectionFactoryLookup, java:/missing",
        "MessageSelector, colour ==",
        "AcknowledgeMode, Client-acknowledge",
        "SubscriptionDurability, Durable",
        "SubscriptionName, mine",
        "MaxSession, 0",
        "MaxSession, many",
        "MaxDeliveries, -1",
        "RetryDelayMillis, '1,,2'",
        "ErrorQueue, no spaces"
    })
    void badPropertyFailsTheDeploymentAndIsNamed(String property, String value) throws Exception {
        spec.getClass().getMethod("set" + property, String.class).invoke(spec, value);

        assertThatThrownBy(() -> adapter.endpointActivation(new Beans(coordinator, new Echo()), spec))
                .isInstanceOf(InvalidPropertyException.class)
                .hasMessageContaining(Echo.class.getName())
                .message()
                .containsIgnoringCase("Property " + property);
        assertThat(server.working).isEmpty();
    }

    @Test
    void beanThatNamesNoQueueFailsTheDeployment() {
        Beans nameless = new Beans(coordinator, (Service) request -> Reply.success());

        assertThatThrownBy(() -> adapter.endpointActivation(nameless, spec)).hasMessageContaining("add @ServiceName");
    }

    private Beans serve(boolean transacted, Service service) throws ResourceException {
        Beans beans = new Beans(coordinator, (Service) request -> {
            calls.incrementAndGet();
            return service.call(request);
        });
        beans.transacted = transacted;
        spec.setDestination("IN");
        adapter.endpointActivation(beans, spec);
        return beans;
    }
}
