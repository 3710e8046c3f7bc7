package io.qspace.itests.container.ejb;

import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;

@Stateless
public class Clerk {
    @Resource
    private SessionContext context;

    public void commit(Runnable work) {
        work.run();
    }

    public void rollBack(Runnable work) {
        work.run();
        context.setRollbackOnly();
    }

    public void fail(Runnable work) {
        work.run();
        throw new IllegalStateException("planned failure");
    }

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void commitApart(Runnable work) {
        work.run();
    }
}
