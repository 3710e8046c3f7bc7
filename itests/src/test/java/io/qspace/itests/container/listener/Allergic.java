package io.qspace.itests.container.listener;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.textOf;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "MDB.POISON"),
            @ActivationConfigProperty(propertyName = "maxDeliveries", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "retryDelayMillis", propertyValue = "0,300"),
            @ActivationConfigProperty(propertyName = "errorQueue", propertyValue = "MDB.POISON.ERRORS")
        })
public class Allergic implements MessageListener {
    static final List<Instant> ATTEMPTS = new CopyOnWriteArrayList<>();

    @Override
    public void onMessage(Message message) {
        note(textOf(message));
        if (textOf(message).equals("poison")) {
            ATTEMPTS.add(Instant.now().truncatedTo(ChronoUnit.MILLIS));
            throw new IllegalStateException("cannot digest this");
        }
    }
}
