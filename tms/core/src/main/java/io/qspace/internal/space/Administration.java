package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.BranchStatus;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.LogRecord.DeliverySet;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.state.QueueState;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out one session's commands, and owns its temporary queues. */
final class Administration {
    private final Engine engine;
    private final String principal;
    private final @Nullable String creator;
    private final Set<QueueState> temporaryQueues = new LinkedHashSet<>();

    Administration(Engine engine, String principal, @Nullable String creator) {
        this.engine = engine;
        this.principal = principal;
        this.creator = creator;
    }

    Object perform(Command<?> command) {
        if (command instanceof Command.DefineQueue define) {
            return status(engine.catalog.define(define.definition(), principal));
        }
        if (command instanceof Command.DeclareQueue declare) {
            return status(engine.catalog.require(declare.name(), principal));
        }
        if (command instanceof Command.DescribeQueue describe) {
            return status(engine.catalog.require(describe.name(), creator));
        }
        if (command instanceof Command.CreateTemporaryQueue) {
            return status(engine.guard.call(this::createTemporary));
        }
        if (command instanceof Command.DeleteTemporaryQueue delete) {
            return status(engine.guard.call(() -> deleteTemporary(delete.name())));
        }
        if (command instanceof Command.ForceOutcome force) {
            Prepared prepared = engine.branches.force(force.branch(), force.commit(), principal);
            return status(prepared, force.commit() ? Outcome.COMMITTED : Outcome.ROLLED_BACK);
        }
        if (command instanceof Command.ListInDoubt) {
            return inDoubt();
        }
        if (command instanceof Command.ListBranches) {
            return engine.guard.call(() -> new Command.Branches(
                    engine.branches.all().stream().map(this::report).toList()));
        }
        if (command instanceof Command.Verify) {
            return new LiveFiles(engine).verify();
        }
        if (command instanceof Command.Backup backup) {
            return new LiveFiles(engine).backUp(backup.directory(), principal);
        }
        if (command instanceof Command.ResumeDelivery) {
            resumeDelivery();
        }
        return engine.guard.call(engine::status);
    }

    Command.InDoubt inDoubt() {
        return engine.guard.call(() -> new Command.InDoubt(engine.state.inDoubt().stream()
                .filter(branch -> !engine.state.isInherited(branch.prepared().unit()))
                .map(branch -> status(branch.prepared(), branch.outcome()))
                .toList()));
    }

    /** Under the lock. */
    void deleteTemporaryQueues() {
        for (QueueState queue : temporaryQueues) {
            engine.state.deleteTemporary(queue);
            engine.readers.wakeAll(queue);
        }
        temporaryQueues.clear();
    }

    private void resumeDelivery() {
        if (engine.guard.call(engine.state::isDeliveryPaused)) {
            engine.audit.commit(new DeliverySet(false), new Audit.Deed(principal, "Resumed delivery"));
            engine.guard.run(engine.readers::wakeAll);
        }
    }

    private Command.BranchReport report(Branch branch) {
        return new Command.BranchReport(
                branch.id,
                branch.unit.owner,
                branch.state().name(),
                Instant.ofEpochMilli(branch.since),
                engine.state.isInherited(branch.unit.id),
                branch.unit.contents());
    }

    private QueueState createTemporary() {
        QueueState queue = engine.catalog.createTemporary();
        temporaryQueues.add(queue);
        return queue;
    }

    private QueueState deleteTemporary(String name) {
        QueueState queue = engine.catalog.require(name, null);
        if (!temporaryQueues.contains(queue)) {
            throw new QSpaceException(
                    Reason.QUEUE_IN_USE,
                    "Queue " + name
                            + " is no temporary queue of this connection; delete it through the one that made it");
        }
        if (engine.readers.hasReaders(queue)) {
            throw new QSpaceException(Reason.QUEUE_IN_USE, "Queue " + name + " has readers; close them first");
        }
        temporaryQueues.remove(queue);
        engine.state.deleteTemporary(queue);
        return queue;
    }

    private QueueStatus status(QueueState queue) {
        return engine.guard.call(() -> new QueueStatus(queue.definition(), queue.depth()));
    }

    private static BranchStatus status(Prepared prepared, Outcome outcome) {
        return new BranchStatus(prepared.branch(), prepared.owner(), Instant.ofEpochMilli(prepared.time()), outcome);
    }
}
