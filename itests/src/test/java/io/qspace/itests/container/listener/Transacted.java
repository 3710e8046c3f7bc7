package io.qspace.itests.container.listener;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.textOf;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "MDB.TRANSACTED"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue")
        })
public class Transacted implements MessageListener {
    @Override
    public void onMessage(Message message) {
        noteAndFailOnce(message);
    }

    static void noteAndFailOnce(Message message) {
        try {
            if (!message.getJMSRedelivered()) {
                note(textOf(message));
                throw new IllegalStateException("planned failure");
            }
            note(textOf(message) + ", redelivered");
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
