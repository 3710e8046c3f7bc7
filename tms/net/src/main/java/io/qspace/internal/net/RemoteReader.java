package io.qspace.internal.net;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.QueueReader.Claim;
import io.qspace.internal.port.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A reader in another process, known by its number. The server forgets a closed one, and answers CLOSED for it. */
final class RemoteReader implements QueueReader {
    private final Circuit circuit;
    private final long number;

    RemoteReader(Circuit circuit, long number) {
        this.circuit = circuit;
        this.number = number;
    }

    /** Outside a transaction the message is removed only once it is here, so one that is lost on the way comes back. */
    @Override
    public Optional<Delivery> get(Scope scope, Duration wait) {
        if (scope != Scope.AUTO_COMMIT) {
            return emptyIfClosed(() -> circuit.call(new Call.Get(number, scope, wait), Stake.TRANSACTION));
        }
        return claim(wait)
                .map(Claim::delivery)
                .flatMap(claimed -> emptyIfClosed(() -> {
                    remove(claimed);
                    return Optional.of(claimed);
                }));
    }

    @Override
    public Optional<Delivery> receive(Scope scope, Duration wait) {
        return scope == Scope.AUTO_COMMIT
                ? get(scope, wait)
                : emptyIfClosed(() -> circuit.call(new Call.Receive(number, scope, wait), Stake.TRANSACTION));
    }

    @Override
    public List<Delivery> getAll(Gather gather, Scope scope, Duration wait) {
        return emptyIfClosed(
                        () -> Optional.of(circuit.call(new Call.GetAll(number, gather, scope, wait), Stake.of(scope))))
                .orElse(List.of());
    }

    @Override
    public Optional<Claim> claim(Duration wait) {
        return emptyIfClosed(() -> circuit.call(new Call.ClaimNext(number, wait), Stake.NOTHING));
    }

    @Override
    public void accept(Scope scope) {
        circuit.call(new Call.Accept(number, scope), Stake.of(scope));
    }

    /** One round trip. If the first call is refused, the other two find no message to act on. */
    @Override
    public void acceptToProcess(Scope scope, String cause, boolean alone) {
        ClientLane lane = circuit.lane();
        circuit.outsideXa(
                () -> {
                    PendingCall<?> accepted = lane.defer(new Call.Accept(number, scope));
                    lane.defer(new Call.Fail(number, cause));
                    PendingCall<?> attempted = lane.defer(new Call.Attempt(number, alone));
                    accepted.result();
                    return attempted.result();
                },
                Stake.TRANSACTION);
    }

    @Override
    public void release() {
        unlessClosed(() -> circuit.tell(new Call.Release(number)));
    }

    @Override
    public void attempt(boolean alone) {
        unlessClosed(() -> circuit.call(new Call.Attempt(number, alone), Stake.NOTHING));
    }

    @Override
    public void fail(String cause) {
        unlessClosed(() -> circuit.tell(new Call.Fail(number, cause)));
    }

    @Override
    public void excuse() {
        unlessClosed(() -> circuit.tell(new Call.Excuse(number)));
    }

    @Override
    public void reject(Envelope notice) {
        circuit.call(new Call.Reject(number, notice), Stake.TRANSACTION);
    }

    @Override
    public Optional<Delivery> browse() {
        return emptyIfClosed(() -> circuit.call(new Call.Browse(number), Stake.NOTHING));
    }

    @Override
    public void pause() {
        unlessClosed(() -> circuit.tell(new Call.Pause(number)));
    }

    @Override
    public void resume() {
        unlessClosed(() -> circuit.tell(new Call.Resume(number)));
    }

    @Override
    public void close() {
        circuit.tell(new Call.CloseReader(number));
    }

    private void remove(Delivery claimed) {
        try {
            accept(Scope.AUTO_COMMIT);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.OUTCOME_UNKNOWN) {
                throw e;
            }
            String message =
                    "Dequeuing message %s from %s: %s".formatted(claimed.id(), claimed.queue(), e.getMessage());
            throw new QSpaceException(Reason.OUTCOME_UNKNOWN, message, e);
        }
    }

    private static void unlessClosed(Runnable call) {
        try {
            call.run();
        } catch (QSpaceException e) {
            throwUnlessClosed(e);
        }
    }

    private static <T> Optional<T> emptyIfClosed(Supplier<Optional<T>> call) {
        try {
            return call.get();
        } catch (QSpaceException e) {
            throwUnlessClosed(e);
            return Optional.empty();
        }
    }

    private static void throwUnlessClosed(QSpaceException refusal) {
        if (refusal.reason() != Reason.CLOSED) {
            throw refusal;
        }
    }
}
