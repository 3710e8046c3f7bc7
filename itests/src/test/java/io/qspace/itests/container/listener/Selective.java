package io.qspace.itests.container.listener;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.textOf;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "MDB.SELECTED"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "region = 'EU'")
        })
public class Selective implements MessageListener {
    @Override
    public void onMessage(Message message) {
        note(textOf(message));
    }
}
