package io.qspace.itests.container.service;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;

@MessageDriven
@ServiceName("OBEY.OUTSIDE")
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class Outside implements Service {
    @Override
    public Reply call(Delivery request) {
        return Orders.obey(request);
    }
}
