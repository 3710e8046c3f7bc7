package io.qspace.internal.net;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import io.qspace.internal.port.UnitId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** The session port onto a space in another process. All its state is the server's, and it ends with its link. */
final class RemoteSession implements SpaceSession {
    /** Any other command is taken to make a lasting change. */
    private static final Set<Class<?>> HARMLESS_COMMANDS = Set.of(
            Command.ListInDoubt.class,
            Command.ListBranches.class,
            Command.DescribeSpace.class,
            Command.Verify.class,
            Measure.class,
            Command.DescribeQueue.class,
            ObjectCommand.Inquire.class,
            ClusterCommand.InquireClusterMembers.class,
            ClusterCommand.InquireClusterQueues.class,
            ListenerCommand.InquireListeners.class,
            MessageCommand.ListMessages.class,
            MessageCommand.ReadMessages.class,
            MessageCommand.ListFailures.class,
            MessageCommand.Locate.class,
            MessageCommand.DryRun.class,
            ExplainCommand.ExplainQueue.class,
            ExplainCommand.ExplainSpace.class,
            ConsumerCommand.IntroduceConsumer.class,
            TopicCommand.Leave.class,
            Command.CreateTemporaryQueue.class,
            Command.DeleteTemporaryQueue.class);

    private final Circuit circuit;
    private final RemoteBranches branches;
    private final RemoteSends sends;

    /** Guarded by this object's monitor. */
    private @Nullable UnitId local;

    RemoteSession(Line line, Inquest inquest) {
        this.circuit = new Circuit(line, inquest);
        this.branches = new RemoteBranches(circuit);
        this.sends = new RemoteSends(circuit);
    }

    @Override
    public SpaceIdentity identity() {
        return circuit.identity();
    }

    @Override
    public boolean isUsable() {
        return circuit.isUsable();
    }

    @Override
    public void whenLost(Consumer<QSpaceException> action) {
        circuit.whenLost(action);
    }

    @Override
    public Receipt put(String queue, Envelope envelope, Scope scope) {
        return sends.put(queue, envelope, scope, scope == Scope.BRANCH ? branches::sendAhead : this::sendAheadLocally);
    }

    @Override
    public Receipt putOrPark(String queue, Envelope envelope, Scope scope) {
        return sends.await(new Call.PutOrPark(queue, envelope, scope), scope);
    }

    @Override
    public Receipt publish(String topic, Envelope envelope, String origin, Scope scope) {
        return sends.await(new Call.Publish(topic, envelope, origin, scope), scope);
    }

    @Override
    public QueueReader openReader(String queue, Match match, Access access) {
        return new RemoteReader(circuit, circuit.call(new Call.OpenReader(queue, match, access), Stake.NOTHING));
    }

    @Override
    public <R> R administer(Command<R> command) {
        Stake stake = HARMLESS_COMMANDS.contains(command.getClass()) ? Stake.NOTHING : Stake.CHANGE;
        return circuit.call(new Call.Administer<>(command), stake);
    }

    @Override
    public UnitId begin() {
        branches.enteringAnother();
        UnitId unit = circuit.call(new Call.Begin(), Stake.NOTHING);
        replaceLocal(unit);
        return unit;
    }

    @Override
    public void commit() {
        UnitId unit = replaceLocal(null);
        try {
            circuit.call(new Call.Commit(), Stake.COMMIT);
        } catch (QSpaceException e) {
            // A replica that has just lost the lead refuses over a sound link.
            boolean open = e.reason() == Reason.OUTCOME_UNKNOWN || e.reason() == Reason.UNAVAILABLE;
            Outcome outcome = unit != null && open ? circuit.outcomeOf(unit) : Outcome.UNKNOWN;
            if (outcome == Outcome.ROLLED_BACK) {
                throw new QSpaceException(
                        Reason.ROLLED_BACK,
                        "The commit got no answer, and space %s has rolled the transaction back; connect again and repeat it"
                                .formatted(identity().name()),
                        e);
            }
            if (outcome != Outcome.COMMITTED) {
                throw e;
            }
        }
    }

    @Override
    public void rollback() {
        replaceLocal(null);
        circuit.call(new Call.Rollback(), Stake.NOTHING);
    }

    @Override
    public UnitId xaStart(BranchId branch, int flags, Duration timeout) throws XAException {
        return branches.start(branch, flags, timeout);
    }

    @Override
    public Supplier<UnitId> xaBegin(BranchId branch, Duration timeout) throws XAException {
        return branches.begin(branch, timeout);
    }

    @Override
    public void xaEnd(BranchId branch, int flags) throws XAException {
        branches.end(branch, flags);
    }

    @Override
    public int xaPrepare(BranchId branch) throws XAException {
        return branches.call(branch, new Call.XaPrepare(branch));
    }

    @Override
    public void xaCommit(BranchId branch, boolean onePhase) throws XAException {
        branches.commit(branch, onePhase);
    }

    @Override
    public void xaRollback(BranchId branch) throws XAException {
        branches.call(branch, new Call.XaRollback(branch));
    }

    @Override
    public void xaForget(BranchId branch) throws XAException {
        branches.call(branch, new Call.XaForget(branch));
    }

    @Override
    public List<BranchId> xaRecover() throws XAException {
        return circuit.xa(() -> circuit.lane().call(new Call.XaRecover()));
    }

    /** Goes along with the send that it is for. */
    @Override
    public void hold(UnitId unit, Duration bound) {
        circuit.outsideXa(() -> circuit.lane().defer(new Call.Hold(unit, bound)), Stake.TRANSACTION);
    }

    @Override
    public void reveal(UnitId unit) {
        circuit.call(new Call.Reveal(unit), Stake.NOTHING);
    }

    @Override
    public Outcome outcome(UnitId unit) {
        return circuit.call(new Call.AskOutcome(unit), Stake.NOTHING);
    }

    @Override
    public void reset() {
        replaceLocal(null);
        branches.disturb();
        sends.reset();
        circuit.tell(new Call.Reset());
    }

    @Override
    public void close() {
        try {
            circuit.close();
        } finally {
            branches.retire();
        }
    }

    private synchronized @Nullable UnitId replaceLocal(@Nullable UnitId next) {
        UnitId earlier = local;
        local = next;
        return earlier;
    }

    private synchronized Optional<PendingCall<Optional<Allowance>>> sendAheadLocally(Call.PutAhead call, int maxBytes)
            throws LinkLostException {
        return local == null ? Optional.empty() : circuit.lane().deferIfWithin(maxBytes, call);
    }
}
