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
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAException;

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
            MessageCommand.ListMessages.class,
            TopicCommand.Leave.class,
            Command.CreateTemporaryQueue.class,
            Command.DeleteTemporaryQueue.class);

    private final ClientConnection connection;
    private final SpaceIdentity identity;
    private final AtomicBoolean closed = new AtomicBoolean();

    RemoteSession(Line line) {
        this.connection = line.connection();
        this.identity = line.identity();
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public boolean isUsable() {
        try {
            return call(new Call.Check(), Stake.NOTHING);
        } catch (QSpaceException e) {
            return false;
        }
    }

    @Override
    public Receipt put(String queue, Envelope envelope, Scope scope) {
        return call(new Call.Put(queue, envelope, scope), Stake.of(scope));
    }

    @Override
    public Receipt putOrPark(String queue, Envelope envelope, Scope scope) {
        return call(new Call.PutOrPark(queue, envelope, scope), Stake.of(scope));
    }

    @Override
    public Receipt publish(String topic, Envelope envelope, String origin, Scope scope) {
        return call(new Call.Publish(topic, envelope, origin, scope), Stake.of(scope));
    }

    @Override
    public QueueReader openReader(String queue, Match match, Access access) {
        return new RemoteReader(this, call(new Call.OpenReader(queue, match, access), Stake.NOTHING));
    }

    @Override
    public <R> R administer(Command<R> command) {
        Stake stake = HARMLESS_COMMANDS.contains(command.getClass()) ? Stake.NOTHING : Stake.CHANGE;
        return call(new Call.Administer<>(command), stake);
    }

    @Override
    public UnitId begin() {
        return call(new Call.Begin(), Stake.NOTHING);
    }

    @Override
    public void commit() {
        call(new Call.Commit(), Stake.COMMIT);
    }

    @Override
    public void rollback() {
        call(new Call.Rollback(), Stake.NOTHING);
    }

    @Override
    public UnitId xaStart(BranchId branch, int flags, Duration timeout) throws XAException {
        return xa(new Call.XaStart(branch, flags, timeout));
    }

    @Override
    public void xaEnd(BranchId branch, int flags) throws XAException {
        xa(new Call.XaEnd(branch, flags));
    }

    @Override
    public int xaPrepare(BranchId branch) throws XAException {
        return xa(new Call.XaPrepare(branch));
    }

    @Override
    public void xaCommit(BranchId branch, boolean onePhase) throws XAException {
        xa(new Call.XaCommit(branch, onePhase));
    }

    @Override
    public void xaRollback(BranchId branch) throws XAException {
        xa(new Call.XaRollback(branch));
    }

    @Override
    public void xaForget(BranchId branch) throws XAException {
        xa(new Call.XaForget(branch));
    }

    @Override
    public List<BranchId> xaRecover() throws XAException {
        return xa(new Call.XaRecover());
    }

    @Override
    public void hold(UnitId unit, Duration bound) {
        call(new Call.Hold(unit, bound), Stake.NOTHING);
    }

    @Override
    public void reveal(UnitId unit) {
        call(new Call.Reveal(unit), Stake.NOTHING);
    }

    @Override
    public Outcome outcome(UnitId unit) {
        return call(new Call.AskOutcome(unit), Stake.NOTHING);
    }

    @Override
    public void reset() {
        tell(new Call.Reset());
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (connection) {
                tell(new Call.Close());
            }
        }
    }

    <R> R call(Call<R> call, Stake stake) {
        try {
            return send(call, stake);
        } catch (XAException e) {
            throw stake.lost(identity.name(), connection.drop(e));
        }
    }

    /** Makes a call that has nothing left to do once the session has ended. */
    void tell(Call.Action call) {
        try {
            connection.call(call);
        } catch (LinkLostException e) {
            // The server closes the session of a lost link.
        } catch (XAException e) {
            connection.drop(e);
        }
    }

    private <R> R xa(Call<R> call) throws XAException {
        try {
            return send(call, Stake.NOTHING);
        } catch (QSpaceException e) {
            throw XaErrors.unreachable(e);
        }
    }

    private <R> R send(Call<R> call, Stake stake) throws XAException {
        try {
            return connection.call(call);
        } catch (LinkLostException e) {
            if (closed.get() && !e.inFlight()) {
                throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another");
            }
            throw stake.lost(identity.name(), e);
        }
    }
}
