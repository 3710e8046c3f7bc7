package io.qspace.internal.net;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader.Claim;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.SendsAhead.Allowed;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.Staged;
import io.qspace.internal.port.UnitId;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.transaction.xa.XAException;

/**
 * A method of the port as a value: what the client sends, and what the server does with it. A record's name and the
 * order of its components are the protocol, as {@link Codecs} explains.
 *
 * @param <R> the result
 */
sealed interface Call<R> {
    R perform(ServedSession served) throws XAException;

    default Type resultType() {
        return Codecs.resultOf(getClass(), Call.class);
    }

    /** Tells whether the call may wait for something other than the disk, and so needs a thread of its own. */
    default boolean mayWait() {
        return false;
    }

    /** Returns the result of a call that may wait, if it turns out that it need not. */
    default Optional<R> performAtOnce(ServedSession served) {
        return Optional.empty();
    }

    /** For a send that is made on the event loop, which must not wait for another transaction's key. */
    private static Envelope withoutKey(Envelope envelope) {
        if (envelope.idempotencyKey().isPresent()) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "A message with an idempotency key needs a plain Put");
        }
        return envelope;
    }

    record Done() {}

    /** A send, which waits if another transaction has its idempotency key. */
    sealed interface Sending extends Call<Receipt> {
        Envelope envelope();

        @Override
        default boolean mayWait() {
            return envelope().idempotencyKey().isPresent();
        }
    }

    /** A read of one message, which waits only if there is none. */
    sealed interface Reading<T> extends Call<Optional<T>> {
        Duration patience();

        Optional<T> read(ServedSession served, Duration wait);

        @Override
        default Optional<T> perform(ServedSession served) {
            return read(served, patience());
        }

        @Override
        default boolean mayWait() {
            return !patience().isZero();
        }

        @Override
        default Optional<Optional<T>> performAtOnce(ServedSession served) {
            Optional<T> found = read(served, Duration.ZERO);
            return found.isPresent() ? Optional.of(found) : Optional.empty();
        }
    }

    /** A call with no result. */
    sealed interface Action extends Call<Done> {
        void run(ServedSession served) throws XAException;

        @Override
        default Done perform(ServedSession served) throws XAException {
            run(served);
            return new Done();
        }
    }

    /** An XA call whose wait for the disk may be left to another thread. */
    sealed interface Staging<R> extends Call<R> {
        Staged stage(ServedSession served) throws XAException;

        R resultOf(int code);

        @Override
        default R perform(ServedSession served) throws XAException {
            return resultOf(stage(served).finish());
        }
    }

    /**
     * Opens a lane's session.
     *
     * @param directory the space that a tool expects behind a Unix-domain socket; empty over TCP
     * @param proving the tool speaks for someone else, who gets in by the password or not at all
     */
    record Open(
            String directory,
            String user,
            Optional<String> password,
            String channel,
            Optional<String> peerSpace,
            boolean autoCreate,
            Duration heartbeat,
            Instance instance,
            boolean proving)
            implements Call<SpaceIdentity> {
        @Override
        public SpaceIdentity perform(ServedSession served) {
            return served.open(this);
        }

        @Override
        public boolean mayWait() {
            return true;
        }

        /** Leaves out the password. */
        @Override
        public String toString() {
            return "Open[user=" + user + ", channel=" + channel + "]";
        }
    }

    /** Carries a {@link PeerCall}, whose family this package does not know. */
    @SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never compared.
    record Peer(String family, byte[] call) implements Call<byte[]> {
        @Override
        public byte[] perform(ServedSession served) {
            return served.converse(family, call);
        }

        @Override
        public boolean mayWait() {
            return true;
        }
    }

    record Check() implements Call<Boolean> {
        @Override
        public Boolean perform(ServedSession served) {
            return served.session().isUsable();
        }
    }

    record Put(String queue, Envelope envelope, Scope scope) implements Sending {
        @Override
        public Receipt perform(ServedSession served) {
            return served.session().put(queue, envelope, scope);
        }
    }

    record PutAndAsk(String queue, Envelope envelope, Scope scope) implements Call<Allowed> {
        @Override
        public Allowed perform(ServedSession served) {
            return served.sendsAhead().putAndAsk(queue, withoutKey(envelope), scope);
        }
    }

    record PutAhead(String queue, Envelope envelope, Scope scope, Receipt given) implements Call<Optional<Allowance>> {
        @Override
        public Optional<Allowance> perform(ServedSession served) {
            SendsAhead sends = served.sendsAhead();
            try {
                return sends.putAhead(queue, withoutKey(envelope), scope, given);
            } catch (QSpaceException refusal) {
                sends.spoil(refusal);
                throw refusal;
            }
        }
    }

    record PutOrPark(String queue, Envelope envelope, Scope scope) implements Sending {
        @Override
        public Receipt perform(ServedSession served) {
            return served.session().putOrPark(queue, envelope, scope);
        }
    }

    record Publish(String topic, Envelope envelope, String origin, Scope scope) implements Sending {
        @Override
        public Receipt perform(ServedSession served) {
            return served.session().publish(topic, envelope, origin, scope);
        }
    }

    record Administer<R>(Command<R> command) implements Call<R> {
        @Override
        public R perform(ServedSession served) {
            return served.session().administer(command);
        }

        @Override
        public boolean mayWait() {
            return true;
        }

        @Override
        public Type resultType() {
            return Codecs.resultOf(command.getClass(), Command.class);
        }
    }

    record Begin() implements Call<UnitId> {
        @Override
        public UnitId perform(ServedSession served) {
            return served.entering(served.session().begin());
        }
    }

    record Commit() implements Action {
        @Override
        public void run(ServedSession served) {
            served.session().commit();
        }
    }

    record Rollback() implements Action {
        @Override
        public void run(ServedSession served) {
            served.session().rollback();
        }
    }

    record XaStart(BranchId branch, int flags, Duration timeout) implements Call<UnitId> {
        @Override
        public UnitId perform(ServedSession served) throws XAException {
            return served.entering(served.session().xaStart(branch, flags, timeout));
        }
    }

    record XaEnd(BranchId branch, int flags) implements Action {
        @Override
        public void run(ServedSession served) throws XAException {
            served.session().xaEnd(branch, flags);
        }
    }

    record XaPrepare(BranchId branch) implements Staging<Integer> {
        @Override
        public Staged stage(ServedSession served) throws XAException {
            return served.session().xaStagePrepare(branch);
        }

        @Override
        public Integer resultOf(int code) {
            return code;
        }
    }

    record XaCommit(BranchId branch, boolean onePhase) implements Staging<Done> {
        @Override
        public Staged stage(ServedSession served) throws XAException {
            return served.session().xaStageCommit(branch, onePhase);
        }

        @Override
        public Done resultOf(int code) {
            return new Done();
        }
    }

    record XaRollback(BranchId branch) implements Action {
        @Override
        public void run(ServedSession served) throws XAException {
            served.session().xaRollback(branch);
        }
    }

    record XaForget(BranchId branch) implements Action {
        @Override
        public void run(ServedSession served) throws XAException {
            served.session().xaForget(branch);
        }
    }

    record XaRecover() implements Call<List<BranchId>> {
        @Override
        public List<BranchId> perform(ServedSession served) throws XAException {
            return served.session().xaRecover();
        }
    }

    record Hold(UnitId unit, Duration bound) implements Action {
        @Override
        public void run(ServedSession served) {
            served.session().hold(unit, bound);
        }
    }

    record Reveal(UnitId unit) implements Action {
        @Override
        public void run(ServedSession served) {
            served.session().reveal(unit);
        }
    }

    record AskOutcome(UnitId unit) implements Call<Outcome> {
        @Override
        public Outcome perform(ServedSession served) {
            return served.session().outcome(unit);
        }
    }

    record Reset() implements Action {
        @Override
        public void run(ServedSession served) {
            served.reset();
        }
    }

    record Close() implements Action {
        @Override
        public void run(ServedSession served) {
            served.session().close();
        }
    }

    record OpenReader(String queue, Match match, Access access) implements Call<Long> {
        @Override
        public Long perform(ServedSession served) {
            return served.openReader(queue, match, access);
        }
    }

    record Get(long reader, Scope scope, Duration patience) implements Call<Optional<Delivery>>, Reading<Delivery> {
        @Override
        public Optional<Delivery> read(ServedSession served, Duration wait) {
            return served.reader(reader).get(scope, wait);
        }
    }

    record Receive(long reader, Scope scope, Duration patience) implements Call<Optional<Delivery>>, Reading<Delivery> {
        @Override
        public Optional<Delivery> read(ServedSession served, Duration wait) {
            return served.reader(reader).receive(scope, wait);
        }
    }

    record GetAll(long reader, Gather gather, Scope scope, Duration patience) implements Call<List<Delivery>> {
        @Override
        public List<Delivery> perform(ServedSession served) {
            return served.reader(reader).getAll(gather, scope, patience, Answers::requireOneFrameFor);
        }

        @Override
        public boolean mayWait() {
            return !patience.isZero();
        }
    }

    record ClaimNext(long reader, Duration patience) implements Call<Optional<Claim>>, Reading<Claim> {
        @Override
        public Optional<Claim> read(ServedSession served, Duration wait) {
            return served.reader(reader).claim(wait);
        }
    }

    record Accept(long reader, Scope scope) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).accept(scope);
        }
    }

    record Release(long reader) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).release();
        }
    }

    record Attempt(long reader, boolean alone) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).attempt(alone);
        }
    }

    record Fail(long reader, String cause) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).fail(cause);
        }
    }

    record Excuse(long reader) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).excuse();
        }
    }

    record Reject(long reader, Envelope notice) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).reject(notice);
        }
    }

    record Browse(long reader) implements Call<Optional<Delivery>> {
        @Override
        public Optional<Delivery> perform(ServedSession served) {
            return served.reader(reader).browse();
        }
    }

    record Pause(long reader) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).pause();
        }
    }

    record Resume(long reader) implements Action {
        @Override
        public void run(ServedSession served) {
            served.reader(reader).resume();
        }
    }

    record CloseReader(long reader) implements Action {
        @Override
        public void run(ServedSession served) {
            served.closeReader(reader);
        }
    }
}
