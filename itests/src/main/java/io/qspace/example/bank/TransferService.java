package io.qspace.example.bank;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;

/**
 * Carries out transfers. The dequeue, the postings and the reply commit together. A rejection undoes the postings for
 * good; an exception undoes them too, and the request is tried again.
 */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "8"))
@ServiceName(BankQueues.TRANSFER)
public class TransferService implements Service {
    @Inject
    private Books books;

    @Override
    public Reply call(Delivery request) {
        Transfer transfer = Requests.read(request);
        if (!books.lockAccounts(transfer)) {
            return Reply.reject("no such account");
        }
        long left = books.post(transfer.id(), transfer.from(), -transfer.cents());
        if (left < 0) {
            return Reply.reject("insufficient funds");
        }
        books.post(transfer.id(), transfer.to(), transfer.cents());
        return Reply.success(left + " cents left");
    }
}
