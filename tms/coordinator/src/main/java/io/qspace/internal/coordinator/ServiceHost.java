package io.qspace.internal.coordinator;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.internal.client.Link;
import io.qspace.internal.delivery.DeliveryPlan;
import io.qspace.internal.delivery.Endpoint;
import io.qspace.internal.delivery.Host;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import org.jspecify.annotations.Nullable;

/** Gives a forwarder's delivery loop its threads, its links and its transactions. */
final class ServiceHost implements Host {
    private final DeliveryPlan plan;
    private final ManagedSpace space;
    private final Transactions transactions;
    private final Service service;
    private final boolean transacted;

    ServiceHost(DeliveryPlan plan, ManagedSpace space, Transactions transactions, Service service, boolean transacted) {
        this.plan = plan;
        this.space = space;
        this.transactions = transactions;
        this.service = service;
        this.transacted = transacted;
    }

    /** Not a daemon: a program that only serves runs until its coordinator is closed. */
    @Override
    public void execute(Runnable worker) {
        Thread thread = new Thread(worker, "qspace-forwarder-" + plan.source());
        thread.setDaemon(false);
        thread.setContextClassLoader(service.getClass().getClassLoader());
        thread.start();
    }

    @Override
    public Link openLink() {
        return space.openLink();
    }

    @Override
    public Endpoint openEndpoint(Link link) {
        return new ServiceEndpoint(link);
    }

    private final class ServiceEndpoint implements Endpoint {
        private final Link link;

        ServiceEndpoint(Link link) {
            this.link = link;
        }

        @Override
        public boolean isTransacted() {
            return transacted;
        }

        @Override
        public void begin() {
            if (transacted) {
                transactions.begin();
                try {
                    space.enlist(link);
                } catch (RuntimeException e) {
                    transactions.abandon(false, e);
                    throw e;
                }
            }
        }

        @Override
        public @Nullable Reply call(Delivery request) {
            Reply reply = service.call(request);
            if (!transacted && transactions.isInOne()) {
                throw new QSpaceException(
                        Reason.TRANSACTION_STATE, "The service left a transaction open; commit it or roll it back");
            }
            return reply;
        }

        @Override
        public void setRollbackOnly() {
            transactions.registry().setRollbackOnly();
        }

        @Override
        public boolean complete() throws SystemException {
            int status = transactions.manager().getStatus();
            if (transacted && status == Status.STATUS_ACTIVE) {
                transactions.commit();
                return true;
            }
            if (status != Status.STATUS_NO_TRANSACTION) {
                transactions.manager().rollback();
            }
            return false;
        }

        @Override
        public void close() {}
    }
}
