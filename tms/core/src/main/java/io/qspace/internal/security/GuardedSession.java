package io.qspace.internal.security;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Staged;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.transaction.xa.XAException;

/** A session that does only what its user may. One that has lost its standing can still finish its own transactions. */
final class GuardedSession implements SpaceSession {
    private final Pass pass;
    private final SpaceSession session;
    private final MadeQueues made;

    GuardedSession(Pass pass, SpaceSession session) {
        this.pass = pass;
        this.session = session;
        this.made = new MadeQueues(pass, session);
    }

    @Override
    public SpaceIdentity identity() {
        return session.identity();
    }

    @Override
    public boolean isUsable() {
        return session.isUsable() && !pass.hasLapsed();
    }

    @Override
    public Receipt put(String queue, Envelope envelope, Scope scope) {
        pass.requireToSend(queue, envelope);
        return session.put(queue, envelope, scope);
    }

    @Override
    public Receipt publish(String topic, Envelope envelope, String origin, Scope scope) {
        pass.check(rights -> new Destinations(rights).requireToPublish(topic, envelope));
        return session.publish(topic, envelope, origin, scope);
    }

    @Override
    public Receipt putOrPark(String queue, Envelope envelope, Scope scope) {
        pass.requireToSend(queue, envelope);
        return session.putOrPark(queue, envelope, scope);
    }

    @Override
    public QueueReader openReader(String queue, Match match, Access access) {
        Authority needed = access == Access.BROWSE ? Authority.BROWSE : Authority.GET;
        pass.check(rights -> new Destinations(rights).requireToRead(needed, queue));
        return new GuardedReader(pass, queue, session.openReader(queue, match, access));
    }

    @Override
    public <R> R administer(Command<R> command) {
        Optional<CommandRules> rules = pass.limits().map(CommandRules::new);
        rules.ifPresent(limits -> limits.check(command));
        if (command instanceof ObjectCommand.Define define
                && (define.definition().kind() == ObjectKind.USER
                        || define.definition().kind() == ObjectKind.AUTHORITY)) {
            pass.found();
        }
        R result = session.administer(command);
        made.note(command, result);
        return rules.isPresent() ? command.result(rules.get().visibleIn(command, result)) : result;
    }

    @Override
    public void requireMayDeliver(Cargo cargo) {
        pass.check(rights -> new Destinations(rights)
                .requireToDeliver(cargo.transit().destination(), cargo.message().envelope()));
    }

    @Override
    public void requireMayCollect(String transmissionQueue) {
        pass.check(rights -> new Destinations(rights).requireToRead(Authority.GET, transmissionQueue));
    }

    @Override
    public SendsAhead sendsAhead() {
        return new GuardedSendsAhead(pass, session.sendsAhead());
    }

    @Override
    public UnitId begin() {
        pass.requireStanding();
        return session.begin();
    }

    @Override
    public void commit() {
        session.commit();
    }

    @Override
    public void rollback() {
        session.rollback();
    }

    @Override
    public UnitId xaStart(BranchId branch, int flags, Duration timeout) throws XAException {
        xa(pass::requireStanding);
        requireToSettle(branch);
        return session.xaStart(branch, flags, timeout);
    }

    @Override
    public void xaEnd(BranchId branch, int flags) throws XAException {
        requireToSettle(branch);
        session.xaEnd(branch, flags);
    }

    @Override
    public int xaPrepare(BranchId branch) throws XAException {
        return xaStagePrepare(branch).finish();
    }

    @Override
    public void xaCommit(BranchId branch, boolean onePhase) throws XAException {
        xaStageCommit(branch, onePhase).finish();
    }

    @Override
    public Staged xaStagePrepare(BranchId branch) throws XAException {
        requireToSettle(branch);
        return session.xaStagePrepare(branch);
    }

    @Override
    public Staged xaStageCommit(BranchId branch, boolean onePhase) throws XAException {
        requireToSettle(branch);
        return session.xaStageCommit(branch, onePhase);
    }

    @Override
    public void xaRollback(BranchId branch) throws XAException {
        requireToSettle(branch);
        session.xaRollback(branch);
    }

    @Override
    public void xaForget(BranchId branch) throws XAException {
        requireToSettle(branch);
        session.xaForget(branch);
    }

    /** Lists other users' branches too: a coordinator takes one that is not listed as done, and forgets its decision. */
    @Override
    public List<BranchId> xaRecover() throws XAException {
        xa(pass::requireStanding);
        return session.xaRecover();
    }

    @Override
    public void hold(UnitId unit, Duration bound) {
        requireToSettle(pass.gate.facts.ownerOf(unit));
        session.hold(unit, bound);
    }

    @Override
    public void reveal(UnitId unit) {
        requireToSettle(pass.gate.facts.ownerOf(unit));
        session.reveal(unit);
    }

    @Override
    public Outcome outcome(UnitId unit) {
        return session.outcome(unit);
    }

    @Override
    public void reset() {
        try {
            session.reset();
        } finally {
            made.forget();
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } finally {
            made.forget();
        }
    }

    @Override
    public void abandon() {
        try {
            session.abandon();
        } finally {
            close();
        }
    }

    private void requireToSettle(BranchId branch) throws XAException {
        xa(() -> requireToSettle(pass.gate.facts.ownerOf(branch)));
    }

    private void requireToSettle(Optional<String> owner) {
        owner.filter(name -> !name.equals(pass.identity.name()))
                .ifPresent(other -> pass.check(rights -> rights.requireToSettleFor(other)));
    }

    /** A refusal is RMFAIL, so that the coordinator keeps its decision until the right has been granted. */
    private static void xa(Runnable check) throws XAException {
        try {
            check.run();
        } catch (QSpaceException refusal) {
            throw XaErrors.unreachable(refusal);
        }
    }
}
