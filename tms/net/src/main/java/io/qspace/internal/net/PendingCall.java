package io.qspace.internal.net;

import io.qspace.internal.codec.Codecs;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.wire.Frame;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import javax.transaction.xa.XAException;

/**
 * A call that has been made, and perhaps not yet sent. Any thread may ask for its result, as often as it likes.
 *
 * @param answer cancelled when the link goes
 */
record PendingCall<R>(ClientLane lane, long number, Call<R> call, CompletableFuture<Frame> answer) {
    /** Awaits the result, and throws what the call threw. An interrupt is passed on, and the call decides on it. */
    R result() throws LinkLostException, XAException {
        Frame frame = await();
        Refusal refusal;
        try {
            if (frame.type() == Frame.RESULT) {
                return Codecs.<R>of(call.resultType()).decode(frame.payload(), FieldCounts.MOST_IN_RESULT);
            }
            refusal = Refusal.CODEC.decode(frame.payload());
        } catch (RuntimeException e) {
            throw lane.drop(e);
        }
        if (refusal.isXa()) {
            throw refusal.toXaException();
        }
        throw refusal.toException();
    }

    /** Returns once the server has dealt with the call in whatever way, or the link has gone. */
    void settle() {
        lane.settle(answer);
    }

    private Frame await() throws LinkLostException {
        if (!answer.isDone()) {
            lane.pursue(answer);
        }
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return answer.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    lane.interrupt(number);
                } catch (ExecutionException | CancellationException e) {
                    throw lane.lossOfUnanswered();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
