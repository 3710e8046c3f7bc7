package io.qspace.itests.container.listener;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "destination", propertyValue = "MDB.PLAIN"))
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class NotTransacted implements MessageListener {
    @Override
    public void onMessage(Message message) {
        Transacted.noteAndFailOnce(message);
    }
}
