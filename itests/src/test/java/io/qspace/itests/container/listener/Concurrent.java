package io.qspace.itests.container.listener;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.textOf;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.qspace.itests.container.Fixture;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "MDB.CONCURRENT"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "" + Concurrent.MAX_SESSION)
        })
public class Concurrent implements MessageListener {
    static final int MAX_SESSION = 3;
    static final AtomicInteger INSIDE = new AtomicInteger();
    static final AtomicInteger PEAK = new AtomicInteger();
    static final CountDownLatch GATE = new CountDownLatch(1);

    @Override
    public void onMessage(Message message) {
        PEAK.accumulateAndGet(INSIDE.incrementAndGet(), Math::max);
        try {
            if (GATE.await(Fixture.PATIENCE.toSeconds(), SECONDS)) {
                note(textOf(message));
            }
        } catch (InterruptedException e) {
            throw new EJBException(e);
        } finally {
            INSIDE.decrementAndGet();
        }
    }
}
