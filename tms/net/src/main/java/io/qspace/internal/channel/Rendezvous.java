package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.SpaceIdentity;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a server's requests meet the calls with which its requester pulls them. Thread-safe. */
final class Rendezvous implements Partner {
    private final SpaceIdentity requester;
    private final Runnable checkRights;
    private @Nullable Request request;
    private @Nullable Answer answer;
    private boolean answerOwed;
    private @Nullable QSpaceException end;

    /** The check throws once the requester may have no more messages. */
    Rendezvous(SpaceIdentity requester, Runnable checkRights) {
        this.requester = requester;
        this.checkRights = checkRights;
    }

    @Override
    public SpaceIdentity identity() {
        return requester;
    }

    @Override
    public synchronized Answer ask(Request next) throws IOException {
        try {
            checkRights.run();
        } catch (QSpaceException refusal) {
            fail(refusal);
        }
        request = next;
        notifyAll();
        while (answer == null) {
            if (end != null && request != null) {
                // It was never pulled, so there is no doubt about it.
                request = null;
                return Answer.Refused.by(end);
            }
            if (end != null) {
                throw new IOException("the requester has gone");
            }
            await();
        }
        Answer given = answer;
        answer = null;
        return given;
    }

    /** The requester's side. Throws what has ended the server. */
    synchronized Request pull(Optional<Answer> last) {
        if (last.isPresent() != answerOwed) {
            throw new IllegalArgumentException("a requester answers each request once");
        }
        answerOwed = false;
        answer = last.orElse(null);
        notifyAll();
        try {
            while (request == null || end != null) {
                if (end != null) {
                    throw end;
                }
                await();
            }
        } catch (InterruptedIOException e) {
            abandon();
            throw new QSpaceException(Reason.INTERRUPTED, "The requester has stopped waiting; start it again", e);
        }
        Request next = request;
        request = null;
        answerOwed = true;
        return next;
    }

    @Override
    public synchronized boolean isOpen() {
        return end == null;
    }

    /** Ends the meeting, and tells the requester why. */
    synchronized void fail(QSpaceException cause) {
        end = end == null ? cause : end;
        notifyAll();
    }

    /** For a requester that has been stopped, or has lost its link. */
    void abandon() {
        fail(new QSpaceException(
                Reason.UNAVAILABLE,
                "Space %s has hung up. Its requester will call again if it is started".formatted(requester.name())));
    }

    @Override
    public void close() {
        fail(new QSpaceException(Reason.UNAVAILABLE, "The channel's other end has been stopped; start it there"));
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
