package io.qspace.internal.delivery;

import static io.qspace.internal.delivery.DeliveryLoop.LOG;
import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.Scope;
import io.qspace.internal.trace.Tracing;

/** One delivery of a claimed message: the dequeue, the call and the reply, in one transaction. */
final class Dispatch {
    private static final String UNEXPLAINED_ROLLBACK =
            "The transaction rolled back: it was marked for rollback, timed out, or could not commit";

    enum Verdict {
        ACCEPTED,
        REJECTED,
        FAILED
    }

    private final DeliveryPlan plan;
    private final Link link;
    private final Endpoint endpoint;
    private final QueueReader reader;
    private final Delivery request;

    Dispatch(DeliveryPlan plan, Link link, Endpoint endpoint, QueueReader reader, Delivery request) {
        this.plan = plan;
        this.link = link;
        this.endpoint = endpoint;
        this.reader = reader;
        this.request = request;
    }

    /** Throws only when the space or the endpoint is at fault; the application's failures are verdicts. */
    Verdict run(boolean alone) throws Exception {
        try (Tracing.Handling handling = Tracing.handle(request)) {
            Verdict verdict = transact(alone);
            if (verdict != Verdict.ACCEPTED) {
                handling.failed(verdict == Verdict.REJECTED ? "rejected" : "rolled back");
            }
            return verdict;
        }
    }

    private Verdict transact(boolean alone) throws Exception {
        endpoint.begin();
        Verdict verdict = Verdict.FAILED;
        boolean committed;
        try {
            dequeue(alone);
            verdict = call();
        } finally {
            boolean commit = verdict == Verdict.ACCEPTED;
            committed = endpoint.isTransacted() ? finishGlobal(commit) : finishLocal(commit);
        }
        return verdict == Verdict.ACCEPTED && !committed ? Verdict.FAILED : verdict;
    }

    private void dequeue(boolean alone) {
        if (!endpoint.isTransacted()) {
            link.begin();
        }
        // The cause is given now, because a time-out rolls the transaction back from another thread.
        reader.acceptToProcess(endpoint.isTransacted() ? Scope.BRANCH : Scope.LOCAL, UNEXPLAINED_ROLLBACK, alone);
    }

    private Verdict call() {
        try {
            Reply reply = endpoint.call(request);
            if (plan.role() == DeliveryPlan.Role.LISTENER) {
                return Verdict.ACCEPTED;
            }
            return reply == null
                    ? fail("The service returned null; return Reply.success() or Reply.reject(...)")
                    : answer(reply);
        } catch (Throwable e) {
            if (endpoint.wasTurnedAway(e)) {
                reader.excuse();
                throw new IllegalStateException("Its container is not taking calls", e);
            }
            // Errors too: a message that overflows the stack is poison like any other.
            LOG.log(DEBUG, () -> plan + " threw", e);
            return fail(Faults.rootCause(e));
        } finally {
            // An interrupt that the application leaves behind would break the commit or the next wait.
            Thread.interrupted();
        }
    }

    private Verdict answer(Reply reply) {
        if (!reply.isSuccess()) {
            reader.reject(Tracing.stamp(reply.envelope()));
            return Verdict.REJECTED;
        }
        request.envelope()
                .replyTo()
                .ifPresent(queue -> link.putOrPark(queue, Replies.answering(request, reply.envelope())));
        return Verdict.ACCEPTED;
    }

    private Verdict fail(String cause) {
        warn(cause);
        reader.fail(cause);
        return Verdict.FAILED;
    }

    private boolean finishGlobal(boolean commit) {
        if (!commit) {
            forceRollback();
        }
        try {
            return endpoint.complete();
        } catch (Exception e) {
            if (commit) {
                warn(Faults.rootCause(e));
            }
            LOG.log(DEBUG, () -> plan + " could not complete its transaction", e);
            return false;
        }
    }

    /** Not every container rolls back because its bean threw. */
    private void forceRollback() {
        try {
            endpoint.setRollbackOnly();
        } catch (RuntimeException e) {
            LOG.log(DEBUG, () -> plan + " could not mark its transaction for rollback", e);
            // The space itself refuses to commit a branch whose session has gone.
            link.close();
        }
    }

    private boolean finishLocal(boolean commit) {
        try {
            endpoint.complete();
        } catch (Exception e) {
            // The call has had its effect by now, so its verdict stands.
            LOG.log(WARNING, () -> plan + " could not end a delivery", e);
        }
        if (commit) {
            link.commit();
        } else if (link.inLocalTransaction()) {
            link.rollback();
        }
        return commit;
    }

    private void warn(String cause) {
        LOG.log(
                WARNING,
                () -> "%s failed on delivery %d of message %s: %s"
                        .formatted(plan, request.deliveryCount(), request.id(), cause));
    }
}
