package io.qspace.internal.net;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.SendsAhead.StagedSend;
import io.qspace.internal.port.Staged;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.wire.Frame;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;

/** Carries out a session's calls, and turns what they return or throw into frames. An unforeseen failure is passed on. */
final class Answers {
    /** The tag and the length that a list puts before an element. */
    private static final int ELEMENT_BYTES = 6;

    private final int session;
    private final ServedSession served;

    /** The answer to a staged call, which may have to wait for the disk. */
    record Awaited(boolean needsDisk, Supplier<Frame> answer) {}

    private interface Performance {
        Object result() throws XAException;
    }

    Answers(int session, ServedSession served) {
        this.session = session;
        this.served = served;
    }

    Frame to(long number, Call<?> call) {
        return answer(number, call, () -> call.perform(served));
    }

    Awaited staging(long number, Call.Staging<?> call) {
        try {
            Staged staged = call.stage(served);
            return new Awaited(staged.needsDisk(), () -> answer(number, call, () -> call.resultOf(staged.finish())));
        } catch (XAException e) {
            return new Awaited(false, () -> refusal(number, Refusal.of(e)));
        }
    }

    Awaited staging(long number, Call.Put put) {
        try {
            StagedSend staged = served.session().sendsAhead().stagePut(put.queue(), put.envelope());
            return new Awaited(staged.needsDisk(), () -> answer(number, put, staged.receipt()::get));
        } catch (QSpaceException e) {
            return new Awaited(false, () -> refusal(number, Refusal.of(e)));
        }
    }

    /** Returns nothing if the call has to wait. */
    Optional<Frame> atOnce(long number, Call<?> call) {
        if (!call.mayWait()) {
            return Optional.of(to(number, call));
        }
        try {
            return call.performAtOnce(served).map(found -> result(number, call, found));
        } catch (QSpaceException e) {
            return Optional.of(refusal(number, Refusal.of(e)));
        }
    }

    Frame toUnknown(long number, Codecs.UnknownKindException kind) {
        String message = "The server does not know %s; use the same QSpace release on both sides";
        return refusal(
                number,
                Refusal.of(new QSpaceException(Reason.UNSUPPORTED_FORMAT, message.formatted(kind.getMessage()))));
    }

    /** Refuses pieces while they are still in their queue, since they would be lost if their answer could not be sent. */
    static void requireOneFrameFor(List<Delivery> pieces) {
        Codec<Delivery> codec = Codecs.of(Delivery.class);
        long bytes = pieces.stream()
                .mapToLong(piece -> ELEMENT_BYTES + codec.encode(piece).length)
                .sum();
        requireWithin(Frame.MAX_PAYLOAD, bytes, "bytes", pieces);
        requireWithin(
                FieldCounts.MOST_IN_RESULT,
                pieces.stream().mapToLong(FieldCounts::of).sum(),
                "fields",
                pieces);
    }

    /** Tells whether the call gave up a wait, having done nothing. */
    static boolean isInterruption(Frame answer) {
        return answer.type() == Frame.REFUSAL
                && Refusal.CODEC.decode(answer.payload()).reason().equals(Reason.INTERRUPTED.name());
    }

    private static void requireWithin(long most, long count, String unit, List<Delivery> pieces) {
        if (count > most) {
            Delivery first = pieces.get(0);
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    ("The %d messages of group %s in %s have %d %s, and a connection carries at most %d at once;"
                                    + " they are still there, so dequeue them one by one")
                            .formatted(
                                    pieces.size(),
                                    first.envelope().groupId().orElse(""),
                                    first.queue(),
                                    count,
                                    unit,
                                    most));
        }
    }

    private Frame answer(long number, Call<?> call, Performance performance) {
        try {
            return result(number, call, performance.result());
        } catch (Codecs.UnknownKindException e) {
            return toUnknown(number, e);
        } catch (QSpaceException e) {
            return refusal(number, Refusal.of(e));
        } catch (XAException e) {
            return refusal(number, Refusal.of(e));
        }
    }

    private Frame result(long number, Call<?> call, Object result) {
        return new Frame(
                Frame.RESULT, session, number, Codecs.of(call.resultType()).encode(result));
    }

    private Frame refusal(long number, Refusal refusal) {
        return new Frame(Frame.REFUSAL, session, number, Refusal.CODEC.encode(refusal));
    }
}
