package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.time.Duration;

/** What a channel's receiving end says to a {@link Request}. If it cannot be sure of the outcome, it drops the link. */
public sealed interface Answer permits Answer.Resumed, Answer.Granted, Answer.Deferred, Answer.Refused {
    /** Says whether the batch in doubt has landed, and gives the receiver's BATCHSZ, MAXMSGL and NPMSPEED. */
    record Resumed(boolean landed, int batchMessages, long messageBytes, boolean fast) implements Answer {}

    /** What was asked is durable. */
    record Granted() implements Answer {}

    /** Nothing of the batch has landed. Its first messages, this many, may be sent again after a pause. */
    record Deferred(int messages, Duration pause, String cause) implements Answer {}

    /** Nothing was done, and nothing will be on this connection. */
    record Refused(Reason reason, int reasonCode, String cause) implements Answer {
        static Refused by(QSpaceException refusal) {
            return new Refused(refusal.reason(), refusal.reasonCode(), String.valueOf(refusal.getMessage()));
        }

        QSpaceException toException() {
            return new QSpaceException(reason, reasonCode, cause, null);
        }
    }
}
