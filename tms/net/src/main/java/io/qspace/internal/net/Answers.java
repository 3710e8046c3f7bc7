package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.wire.Frame;
import java.util.Optional;
import javax.transaction.xa.XAException;

/** Carries out calls, and turns what they return or throw into frames. An unforeseen failure is passed on. */
final class Answers {
    private Answers() {}

    static Frame to(long number, Call<?> call, ServedSession served) {
        try {
            return result(number, call, call.perform(served));
        } catch (Codecs.UnknownKindException e) {
            return toUnknown(number, e);
        } catch (QSpaceException e) {
            return refusal(number, Refusal.of(e));
        } catch (XAException e) {
            return refusal(number, Refusal.of(e));
        }
    }

    /** Returns nothing if the call has to wait. */
    static Optional<Frame> atOnce(long number, Call<?> call, ServedSession served) {
        if (!call.mayWait()) {
            return Optional.of(to(number, call, served));
        }
        try {
            return call.performAtOnce(served).map(found -> result(number, call, found));
        } catch (QSpaceException e) {
            return Optional.of(refusal(number, Refusal.of(e)));
        }
    }

    static Frame toUnknown(long number, Codecs.UnknownKindException kind) {
        String message = "The server does not know %s; use the same QSpace release on both sides";
        return refusal(
                number,
                Refusal.of(new QSpaceException(Reason.UNSUPPORTED_FORMAT, message.formatted(kind.getMessage()))));
    }

    /** Tells whether the call gave up a wait, having done nothing. */
    static boolean isInterruption(Frame answer) {
        return answer.type() == Frame.REFUSAL
                && Refusal.CODEC.decode(answer.payload()).reason().equals(Reason.INTERRUPTED.name());
    }

    private static Frame result(long number, Call<?> call, Object result) {
        return new Frame(Frame.RESULT, number, Codecs.of(call.resultType()).encode(result));
    }

    private static Frame refusal(long number, Refusal refusal) {
        return new Frame(Frame.REFUSAL, number, Refusal.CODEC.encode(refusal));
    }
}
