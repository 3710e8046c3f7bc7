package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest extends SpaceFixture {
    private final BlockingQueue<Object> seen = new LinkedBlockingQueue<>();
    private final Semaphore proceed = new Semaphore(0);

    @AfterEach
    void letListenersGo() {
        proceed.release(1000);
    }

    @Test
    void theListenersOfOneSessionRunOneAtATime() throws Exception {
        Session listening = connection.createSession();
        AtomicInteger running = new AtomicInteger();
        for (int i = 0; i < 4; i++) {
            listening.createConsumer(orders).setMessageListener(message -> {
                int together = running.incrementAndGet();
                unchecked(() -> Thread.sleep(1));
                running.decrementAndGet();
                seen.add(together);
            });
        }
        connection.stop();
        for (int i = 0; i < 50; i++) {
            send("m");
        }
        connection.start();

        await().atMost(PATIENCE).until(() -> seen.size() == 50);
        listening.close();
        assertThat(seen).containsOnly(1);
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @Test
    void aListenerThatWaitsForItsBusySessionKeepsNoMessageFromOthers() throws Exception {
        Session listening = listen(Session.AUTO_ACKNOWLEDGE, seen::add);
        listening.createConsumer(news).setMessageListener(this::pauseOn);
        publish("slow");
        assertThat(next()).isEqualTo("slow");

        send("wanted");
        awaitAListenerWaitingForItsSession();

        assertThat(drain()).containsExactly("wanted");
        proceed.release();
    }

    @Test
    void whatOneListenerRollsBackComesToAnotherBeforeLaterMessages() throws Exception {
        Session listening = listen(Session.SESSION_TRANSACTED, message -> seen.add(text(message)));
        MessageConsumer undoing = listening.createConsumer(news);
        undoing.setMessageListener(message -> {
            pauseOn(message);
            unchecked(undoing::close);
            unchecked(listening::rollback);
        });
        send("first");
        assertThat(next()).isEqualTo("first");
        publish("undo");
        assertThat(next()).isEqualTo("undo");
        send("second");
        awaitAListenerWaitingForItsSession();

        proceed.release();

        assertThat(List.of(next(), next())).containsExactly("first", "second");
    }

    @Test
    void aFailureThatCannotDescribeItselfLosesNeitherTheMessageNorTheListener() throws Exception {
        BlockingQueue<JMSException> alarms = new LinkedBlockingQueue<>();
        connection.setExceptionListener(alarms::add);
        AtomicInteger calls = new AtomicInteger();
        listen(Session.AUTO_ACKNOWLEDGE, message -> {
            if (calls.incrementAndGet() == 1) {
                throw new ArithmeticException() {
                    @Override
                    public String getMessage() {
                        throw new NoClassDefFoundError("a formatter");
                    }
                };
            }
            seen.add(text(message));
        });

        send("a", "b");

        assertThat(next()).isEqualTo("a");
        assertThat(next()).isEqualTo("b");
        assertThat(alarms.take()).hasCauseInstanceOf(NoClassDefFoundError.class);
    }

    @Test
    void aFailingListenerGetsTheMessageAgainUntilItIsParkedWithTheCause() throws Exception {
        queues.define(QueueDefinition.named("ORDERS").maxDeliveries(3).retryDelays(Duration.ZERO));
        listen(Session.AUTO_ACKNOWLEDGE, message -> {
            unchecked(() -> seen.add(message.getIntProperty("JMSXDeliveryCount")));
            throw new ArithmeticException("no such account");
        });
        send("poison");

        Message parked = session.createConsumer(session.createQueue(QueueDefinition.SPACE_ERROR_QUEUE))
                .receive(PATIENCE_MILLIS);

        assertThat(seen).containsExactly(1, 2, 3);
        assertThat(text(parked)).isEqualTo("poison");
        assertThat(parked.getStringProperty("JMS_QSpace_FailureKind")).isEqualTo("PARKED");
        assertThat(parked.getStringProperty("JMS_QSpace_FailureOrigin")).isEqualTo("ORDERS");
        assertThat(parked.getStringProperty("JMS_QSpace_FailureMessageID")).isEqualTo(parked.getJMSMessageID());
        assertThat(parked.getIntProperty("JMS_QSpace_FailureDeliveryCount")).isEqualTo(3);
        assertThat(parked.getStringProperty("JMS_QSpace_FailureCause")).contains("no such account");
        assertThat(parked.getIntProperty("JMS_QSpace_FailureReasonCode")).isEqualTo(2362);
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.CLIENT_ACKNOWLEDGE, Session.SESSION_TRANSACTED})
    void whereTheApplicationSettlesAFailureMovesOnAndLosesNothing(int mode) throws Exception {
        send("a", "b");
        Session listening = listen(mode, message -> {
            seen.add(text(message));
            throw new ArithmeticException("expected");
        });

        assertThat(List.of(next(), next())).containsExactly("a", "b");
        listening.close();
        assertThat(drain()).containsExactly("a", "b");
    }

    @Test
    void recoverInsideAListenerRedelivers() throws Exception {
        session.createConsumer(orders)
                .setMessageListener(message -> unchecked(() -> {
                    seen.add(message.getJMSRedelivered());
                    if (!message.getJMSRedelivered()) {
                        session.recover();
                    }
                }));
        queues.enqueue("ORDERS", Envelope.empty());

        assertThat(List.of(next(), next())).containsExactly(false, true);
        session.close();
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @Test
    void stopWaitsForARunningListenerWhichCanStillReceive() throws Exception {
        TemporaryQueue side = session.createTemporaryQueue();
        queues.enqueue(side.getQueueName(), Envelope.text("side"));
        MessageConsumer sideConsumer = connection.createSession().createConsumer(side);
        send("a", "b");
        listen(Session.AUTO_ACKNOWLEDGE, message -> {
            pauseOn(message);
            unchecked(() -> seen.add(String.valueOf(sideConsumer.receiveNoWait() != null)));
        });
        assertThat(next()).isEqualTo("a");

        Future<?> stop = blocked(connection::stop);
        proceed.release();
        stop.get();

        assertThat(next()).isEqualTo("true");
        assertThat(queues.peek("ORDERS", Match.any()).orElseThrow().text()).isEqualTo("b");
        connection.start();
        assertThat(next()).isEqualTo("b");
    }

    @Test
    void closeWaitsForARunningListenerWhichCanStillUseAnySession() throws Exception {
        send("a", "b");
        listen(Session.AUTO_ACKNOWLEDGE, message -> {
            pauseOn(message);
            unchecked(() -> send("reply"));
        });
        assertThat(next()).isEqualTo("a");

        Future<?> close = blocked(connection::close);
        proceed.release();
        close.get();

        restart();
        assertThat(drain()).containsExactly("b", "reply");
    }

    @Test
    void closingAConsumerWaitsForItsListener() throws Exception {
        send("a", "b");
        MessageConsumer consumer = connection.createSession().createConsumer(orders);
        consumer.setMessageListener(this::pauseOn);
        assertThat(next()).isEqualTo("a");

        Future<?> close = blocked(consumer::close);
        proceed.release();
        close.get();

        assertThat(drain()).containsExactly("b");
    }

    @Test
    void aListenerMayCloseItsConsumerButNotStopOrCloseWhatRunsIt() throws Exception {
        send("a", "b");
        Session listening = connection.createSession();
        MessageConsumer consumer = listening.createConsumer(orders);
        consumer.setMessageListener(message -> {
            unchecked(consumer::close);
            seen.add(catchThrowable(connection::stop));
            seen.add(catchThrowable(connection::close));
            seen.add(catchThrowable(listening::close));
        });

        assertThat(List.of(next(), next(), next())).hasOnlyElementsOfType(IllegalStateException.class);
        listening.close();
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void aListenerForOneReplyCanCloseItsConsumerAndDeleteItsQueue() throws Exception {
        TemporaryQueue replies = session.createTemporaryQueue();
        MessageConsumer consumer = session.createConsumer(replies);
        consumer.setMessageListener(message -> {
            unchecked(consumer::close);
            seen.add(Optional.ofNullable(catchThrowable(replies::delete)));
        });
        queues.enqueue(replies.getQueueName(), Envelope.empty());

        assertThat(next()).isEqualTo(Optional.empty());
        session.close();
        assertThrows(
                InvalidDestinationException.class,
                () -> connection.createSession().createProducer(replies));
    }

    @Test
    void aConsumerReceivesAgainOnceItsListenerIsRemoved() throws Exception {
        MessageConsumer consumer = session.createConsumer(orders);
        consumer.setMessageListener(seen::add);
        assertThrows(IllegalStateException.class, consumer::receiveNoWait);

        consumer.setMessageListener(null);
        send("a");

        assertThat(text(consumer.receive(PATIENCE_MILLIS))).isEqualTo("a");
        assertThat(seen).isEmpty();
    }

    @Test
    void stoppingAndStartingUnderLoadDeliversEachMessageOnceAndInOrder() throws Exception {
        List<Object> sent = new ArrayList<>();
        listen(Session.DUPS_OK_ACKNOWLEDGE, message -> seen.add(text(message)));
        for (int i = 0; i < 200; i++) {
            sent.add("m" + i);
            queues.enqueue("ORDERS", Envelope.text("m" + i).nonPersistent());
            connection.stop();
            connection.start();
        }

        await().atMost(PATIENCE).until(() -> queues.depth("ORDERS") == 0);
        assertThat(seen).containsExactlyElementsOf(sent);
    }

    @Test
    void completionsComeInOrderOnAnotherThreadAndCommitWaitsForThem() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(orders);
        producer.send(transacted.createTextMessage("a"), onCompletion(this::pauseOn));
        producer.send(transacted.createTextMessage("b"));
        producer.send(transacted.createTextMessage("c"), onCompletion(this::pauseOn));

        Future<?> commit = blocked(transacted::commit);
        assertThat(drain()).isEmpty();
        proceed.release(2);
        commit.get();

        assertThat(seen).containsExactly("a", "c");
        assertThat(drain()).containsExactly("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void closingAtAnyLevelWaitsForCompletions(int level) throws Exception {
        MessageProducer producer = session.createProducer(orders);
        producer.send(session.createTextMessage("a"), onCompletion(this::pauseOn));

        Future<?> close =
                blocked(List.<AutoCloseable>of(producer, session, connection).get(level)::close);
        proceed.release();
        close.get();

        assertThat(seen).containsExactly("a");
    }

    @Test
    void aCompletionListenerCanReadTheBodyThatWasSent() throws Exception {
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeInt(1);
        StreamMessage stream = session.createStreamMessage();
        stream.writeInt(2);

        try (MessageProducer producer = session.createProducer(orders)) {
            producer.send(bytes, onCompletion(seen::add));
            producer.send(stream, onCompletion(seen::add));
        }

        assertThat(((BytesMessage) next()).readInt()).isEqualTo(1);
        assertThat(((StreamMessage) next()).readInt()).isEqualTo(2);
    }

    @Test
    void aCompletionListenerCannotCloseOrFinishWhatCalledIt() throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = transacted.createProducer(orders);
        List<Step> refused = List.of(
                producer::close, transacted::commit, transacted::rollback, transacted::close, connection::close);

        producer.send(
                transacted.createMessage(),
                onCompletion(message -> refused.forEach(step -> seen.add(catchThrowable(step::run)))));
        transacted.commit();

        assertThat(seen).hasSameSizeAs(refused).hasOnlyElementsOfType(IllegalStateException.class);
    }

    private Session listen(int mode, MessageListener listener) throws JMSException {
        Session listening = connection.createSession(mode);
        listening.createConsumer(orders).setMessageListener(listener);
        return listening;
    }

    private static void awaitAListenerWaitingForItsSession() {
        await().atMost(PATIENCE)
                .until(() -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Arrays::stream)
                        .anyMatch(frame -> frame.getClassName().endsWith(".Turn")
                                && frame.getMethodName().equals("take")));
    }

    private void pauseOn(Message message) {
        seen.add(text(message));
        proceed.acquireUninterruptibly();
    }

    private Object next() throws InterruptedException {
        return seen.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private CompletionListener onCompletion(MessageListener action) {
        return new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                action.onMessage(message);
            }

            @Override
            public void onException(Message message, Exception failure) {
                seen.add(failure);
            }
        };
    }
}
