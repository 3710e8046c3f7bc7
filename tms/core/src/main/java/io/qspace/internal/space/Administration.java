package io.qspace.internal.space;

import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.BranchStatus;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.TopicCommand;
import io.qspace.internal.record.LogRecord.DeliverySet;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.state.QueueState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Hands each of one session's commands to whatever carries it out. */
final class Administration {
    private final Engine engine;
    private final LocalSession session;
    private final String principal;
    private final @Nullable String creator;
    private final Possessions possessions;

    Administration(Engine engine, LocalSession session, Possessions possessions) {
        this.engine = engine;
        this.session = session;
        this.principal = session.principal;
        this.creator = session.creator;
        this.possessions = possessions;
    }

    Object perform(Command<?> command) {
        boolean mayRefuseSends = command instanceof ObjectCommand.Define
                || command instanceof ObjectCommand.Alter
                || command instanceof ObjectCommand.Delete
                || command instanceof Command.DefineQueue;
        return mayRefuseSends ? engine.allowances.suspendedFor(() -> dispatch(command)) : dispatch(command);
    }

    private Object dispatch(Command<?> command) {
        if (command instanceof Command.OnQueue onQueue) {
            QueueState queue = onQueue(onQueue);
            long depth = engine.guard.call(queue::depth);
            return new QueueStatus(NativeDefinitions.viewOf(queue.settings()), depth);
        }
        if (command instanceof ObjectCommand.OnObject onObject) {
            ObjectCommand.ObjectReport report = onObject(onObject);
            engine.attendants.changed(report.definition());
            return report;
        }
        if (command instanceof AttendantCommand<?> attended) {
            return engine.attendants.perform(attended, principal);
        }
        if (command instanceof ObjectCommand.Inquire inquire) {
            return new ObjectAdministration(engine, principal).inquire(inquire);
        }
        if (command instanceof MessageCommand onMessages) {
            return onMessages(onMessages);
        }
        if (command instanceof ExplainCommand explain) {
            return explain instanceof ExplainCommand.ExplainQueue queue
                    ? new QueueExplainer(engine, principal).explain(queue)
                    : new SpaceExplainer(engine).explain();
        }
        if (command instanceof Command.ForceOutcome force) {
            Prepared prepared = engine.branches.force(force.branch(), force.commit(), principal);
            return status(prepared, force.commit() ? Outcome.COMMITTED : Outcome.ROLLED_BACK);
        }
        if (command instanceof Command.ListInDoubt) {
            engine.journal.confirm();
            return inDoubt();
        }
        if (command instanceof Command.ListBranches) {
            return engine.guard.call(() -> new Command.Branches(
                    engine.branches.all().stream().map(this::report).toList()));
        }
        if (command instanceof Measure) {
            return new Gauges(engine).measure();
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
                .filter(branch -> !Shipments.bear(branch.prepared().branch()))
                .filter(branch -> !engine.state.isInherited(branch.prepared().unit()))
                .map(branch -> status(branch.prepared(), branch.outcome()))
                .toList()));
    }

    private Object onMessages(MessageCommand command) {
        MessageAdministration messages = new MessageAdministration(engine, principal);
        if (command instanceof MessageCommand.ListMessages list) {
            return messages.list(list);
        }
        if (command instanceof MessageCommand.EditMessages edit) {
            return messages.edit(edit);
        }
        if (command instanceof MessageCommand.DryRun dryRun) {
            return messages.rehearse(dryRun.edit());
        }
        if (command instanceof MessageCommand.ListFailures list) {
            return new FailureSurvey(engine).list(list);
        }
        if (command instanceof MessageCommand.Locate locate) {
            return new Whereabouts(engine, engine.census()).locate(locate.match());
        }
        Portage portage = new Portage(engine, session);
        return command instanceof MessageCommand.ReadMessages read
                ? portage.read(read)
                : portage.add((MessageCommand.ImportMessages) command);
    }

    private QueueState onQueue(Command.OnQueue command) {
        if (command instanceof ConsumerCommand.Switch turn) {
            return new ObjectAdministration(engine, principal)
                    .setPaused(turn.queue(), turn instanceof ConsumerCommand.PauseConsumers);
        }
        if (command instanceof ConsumerCommand.IntroduceConsumer introduction) {
            QueueState queue =
                    engine.routes.toLocalQueue(introduction.queue(), null).queue();
            session.whileUsable(() -> {
                engine.catalog.requireAlive(queue);
                engine.handles.introduce(queue, session, introduction);
                return queue;
            });
            return queue;
        }
        if (command instanceof Command.DefineQueue define) {
            engine.catalog.define(define.definition(), principal);
            return engine.catalog.requireLocal(define.definition().name());
        }
        if (command instanceof Command.DeclareQueue declare) {
            return engine.routes.toLocalQueue(declare.name(), principal).queue();
        }
        if (command instanceof Command.DescribeQueue describe) {
            return engine.routes.toLocalQueue(describe.name(), creator).queue();
        }
        if (command instanceof Command.DeleteTemporaryQueue delete) {
            return possessions.deleteTemporaryQueue(delete.name());
        }
        if (command instanceof TopicCommand.Subscribe subscribe) {
            return engine.routes.toQueue(possessions.subscribe(subscribe), null).queue();
        }
        if (command instanceof TopicCommand.Leave leave) {
            return possessions.leave(leave.queue());
        }
        return engine.catalog.requireLocal(possessions.createTemporaryQueue());
    }

    private ObjectCommand.ObjectReport onObject(ObjectCommand.OnObject command) {
        ObjectAdministration objects = new ObjectAdministration(engine, principal);
        if (command instanceof ObjectCommand.Define define) {
            return objects.define(define);
        }
        if (command instanceof ObjectCommand.Alter alter) {
            return objects.alter(alter);
        }
        if (command instanceof ObjectCommand.Delete delete) {
            return objects.delete(delete);
        }
        if (command instanceof ObjectCommand.Clear clear) {
            new MessageAdministration(engine, principal).clear(clear.queue());
            return objects.describe(ObjectKind.LOCAL_QUEUE, clear.queue());
        }
        ObjectCommand.CreateDynamicQueue create = (ObjectCommand.CreateDynamicQueue) command;
        return objects.describe(ObjectKind.LOCAL_QUEUE, possessions.createDynamicQueue(create.model(), create.name()));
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

    private static BranchStatus status(Prepared prepared, Outcome outcome) {
        return new BranchStatus(prepared.branch(), prepared.owner(), Instant.ofEpochMilli(prepared.time()), outcome);
    }
}
