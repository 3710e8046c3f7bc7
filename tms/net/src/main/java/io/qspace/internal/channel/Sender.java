package io.qspace.internal.channel;

import static io.qspace.internal.channel.Reconciliation.batchOf;
import static io.qspace.internal.channel.Reconciliation.sequenceOf;
import static java.lang.System.Logger.Level.DEBUG;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.SpaceIdentity;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * The sending end of one connection, on its agent's thread. A batch goes through these steps:
 *
 * <ol>
 *   <li>It is loaded from the transmission queue. A crash puts it back.
 *   <li>It is prepared, with the position that it leads to. It is now in doubt, and stays hidden through any restart.
 *   <li>It is sent, and the receiver commits it together with that position.
 *   <li>It is settled on the receiver's word: its answer, or else its position when the two next meet.
 * </ol>
 */
final class Sender {
    private static final System.Logger LOG = System.getLogger(Sender.class.getName());
    private static final Random BATCH_IDS = new SecureRandom();
    /** How long an idle sender goes without a look at its link. */
    static final Duration GLANCE = Duration.ofSeconds(1);

    private final Dock dock;
    private final ChannelSettings settings;
    private final Partner partner;
    private final Meter meter;
    private final Halt halt;
    private Optional<ChannelPosition> position = Optional.empty();

    Sender(Dock dock, ChannelSettings settings, Partner partner, Meter meter, Halt halt) {
        this.dock = dock;
        this.settings = settings;
        this.partner = partner;
        this.meter = meter;
        this.halt = halt;
    }

    /** Returns once the channel is halted, or has been idle for its DISCINT. */
    void run(Dock.Loader loader) throws IOException {
        Answer.Resumed terms = resume();
        meter.enter(State.RUNNING);
        int most = Math.max(1, Math.min(settings.batchMessages(), terms.batchMessages()));
        long messageBytes = Math.min(settings.messageBytes(), terms.messageBytes());
        long idleSince = System.nanoTime();
        for (int size = most; !halt.isAsked(); ) {
            List<Cargo> batch = loader.load(
                    new Dock.Limits(size, settings.batchBytes(), settings.batchInterval(), messageBytes), GLANCE);
            if (!batch.isEmpty()) {
                size = Math.min(
                        most, carry(batch, terms.fast() && settings.isFast()).orElse(2 * size));
                idleSince = System.nanoTime();
            } else if (isIdleTooLong(idleSince)) {
                break;
            } else {
                requireLink();
                meter.works();
            }
        }
    }

    private Answer.Resumed resume() throws IOException {
        SpaceIdentity peer = partner.identity();
        Dock.Ledger ledger = dock.confirmedLedger(settings.name());
        ledger.inDoubt().map(batch -> batch.peer().name()).ifPresent(earlier -> requireSamePeer(earlier, peer.name()));
        long resetTo = ledger.standing().resetTo();
        Answer.Resumed terms = expect(
                Answer.Resumed.class,
                partner.ask(new Request.Resume(ledger.with(peer.name()), ledger.inDoubt(), resetTo != 0)));
        dock.settle(settings.name(), terms.landed());
        position = dock.ledger(settings.name()).with(peer.name());
        if (resetTo != 0) {
            Request.Align align = new Request.Align(resetTo - 1, newBatchId());
            expect(Answer.Granted.class, partner.ask(align));
            align(align.sequence(), align.batch());
        } else if (position.filter(known -> !known.peer().equals(peer)).isPresent()) {
            Receiver.noteNewIncarnation(settings.name(), peer);
            align(sequenceOf(position), batchOf(position));
        }
        return terms;
    }

    private void align(long sequence, long batch) {
        ChannelPosition aligned = new ChannelPosition(settings.name(), partner.identity(), sequence, batch);
        dock.align(aligned);
        position = Optional.of(aligned);
    }

    /** Returns how many messages the next batch may have, if the receiver has deferred this one. */
    private Optional<Integer> carry(List<Cargo> batch, boolean mayGoFast) throws IOException {
        if (!partner.isOpen()) {
            dock.settle(settings.name(), false);
            requireLink();
        }
        boolean fast = mayGoFast
                && batch.stream().noneMatch(cargo -> cargo.message().envelope().isPersistent());
        Answer answer = fast ? sendFast(batch) : send(batch);
        if (answer instanceof Answer.Deferred deferred) {
            if (!deferred.pause().isZero()) {
                meter.paused(deferred.cause());
                halt.pause(deferred.pause());
            }
            return Optional.of(Math.max(1, deferred.messages()));
        }
        expect(Answer.Granted.class, answer);
        meter.carried(batch);
        return Optional.empty();
    }

    private Answer send(List<Cargo> batch) throws IOException {
        ChannelPosition next = new ChannelPosition(
                settings.name(), partner.identity(), sequenceOf(position) + batch.size(), newBatchId());
        dock.prepare(next);
        Answer answer = partner.ask(new Request.Batch(batchOf(position), next.batch(), batch));
        boolean landed = hasLanded(answer);
        dock.settle(settings.name(), landed);
        position = landed ? Optional.of(next) : position;
        return answer;
    }

    /** With no answer the batch is dropped, since a message may be lost on a fast channel but never doubled. */
    private Answer sendFast(List<Cargo> batch) throws IOException {
        boolean gone = true;
        try {
            Answer answer = partner.ask(new Request.Batch(batchOf(position), 0, batch));
            gone = hasLanded(answer);
            return answer;
        } finally {
            dock.settle(settings.name(), gone);
        }
    }

    private static boolean hasLanded(Answer answer) throws IOException {
        if (answer instanceof Answer.Resumed) {
            throw outOfTurn(answer);
        }
        return answer instanceof Answer.Granted;
    }

    private boolean isIdleTooLong(long since) {
        return !settings.idleLimit().isZero()
                && System.nanoTime() - since >= settings.idleLimit().toNanos();
    }

    void sayGoodbye() {
        try {
            partner.ask(new Request.Goodbye());
        } catch (IOException e) {
            LOG.log(DEBUG, "The peer of channel " + settings.name() + " has hung up first", e);
        }
    }

    private void requireLink() throws IOException {
        if (!partner.isOpen()) {
            throw new IOException("the other end has hung up");
        }
    }

    private void requireSamePeer(String earlier, String present) {
        if (!earlier.equals(present)) {
            throw new QSpaceException(
                    Reason.TRANSACTION_STATE,
                    ("Channel %s has a batch in doubt with space %s, and now leads to %s. Let it reach %2$s, or use"
                                    + " RESOLVE CHANNEL: BACKOUT could double that batch, and COMMIT could lose it")
                            .formatted(settings.name(), earlier, present));
        }
    }

    private static <T extends Answer> T expect(Class<T> kind, Answer answer) throws IOException {
        if (answer instanceof Answer.Refused refused) {
            throw refused.toException();
        }
        if (!kind.isInstance(answer)) {
            throw outOfTurn(answer);
        }
        return kind.cast(answer);
    }

    private static IOException outOfTurn(Answer answer) {
        return new IOException("the peer answered " + answer.getClass().getSimpleName() + " out of turn");
    }

    private static long newBatchId() {
        return BATCH_IDS.nextLong(1, Long.MAX_VALUE);
    }
}
