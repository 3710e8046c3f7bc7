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
    private @Nullable Request request;
    private @Nullable Answer answer;
    private boolean answerOwed;
    private @Nullable QSpaceException end;

    Rendezvous(SpaceIdentity requester) {
        this.requester = requester;
    }

    @Override
    public SpaceIdentity identity() {
        return requester;
    }

    @Override
    public synchronized Answer ask(Request next) throws IOException {
        request = next;
        notifyAll();
        while (answer == null) {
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
        } catch (InterruptedIOException linkLost) {
            close();
            throw new QSpaceException(Reason.INTERRUPTED, "The link was lost; start the requester again", linkLost);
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
