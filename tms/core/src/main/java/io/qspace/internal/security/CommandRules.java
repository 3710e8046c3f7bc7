package io.qspace.internal.security;

import static io.qspace.internal.model.QueueAttributes.TARGET;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReports;
import io.qspace.internal.port.Right;
import io.qspace.internal.port.TopicCommand;
import java.util.Set;

/** What each command asks of a user who is no administrator. One with no rule here or of its own is refused. */
record CommandRules(Rights rights) {
    void check(Command<?> command) {
        if (command instanceof Command.OnQueue onQueue) {
            onQueue(onQueue);
        } else if (command instanceof ObjectCommand.OnObject onObject) {
            new ChangeRules(rights).check(onObject);
        } else if (command instanceof ObjectCommand.Inquire inquire) {
            inquire(inquire);
        } else if (command instanceof MessageCommand onMessages) {
            new MessageRules(rights).check(onMessages);
        } else if (command instanceof ExplainCommand.ExplainQueue explain) {
            new Destinations(rights).requireToRead(Authority.BROWSE, explain.queue());
        } else if (command instanceof Command.ListInDoubt || command instanceof Command.ListBranches) {
            rights.require(Authority.DSP, ObjectKind.SPACE, "");
        } else if (command instanceof Command.ForceOutcome || command instanceof Command.ResumeDelivery) {
            rights.require(Authority.CTRL, ObjectKind.SPACE, "");
        } else if (!(command instanceof Command.DescribeSpace)) {
            askWhatItNeeds(command);
        }
    }

    /** Leaves out of a listing what the user may not see. */
    ObjectReports visibleIn(ObjectCommand.Inquire inquire, ObjectReports all) {
        return inquire.pattern().endsWith("*")
                ? new ObjectReports(all.objects().stream()
                        .filter(each ->
                                mayDisplay(inquire.kind(), each.definition().name()))
                        .toList())
                : all;
    }

    Measure.Measures visibleIn(Measure.Measures all) {
        return all.onlyFor(queue -> mayDisplay(ObjectKind.LOCAL_QUEUE, queue));
    }

    private void askWhatItNeeds(Command<?> command) {
        Right right = command.right()
                .orElseThrow(() -> rights.onlyAdministratorsMay(
                        "give the command " + command.getClass().getSimpleName()));
        rights.require(right.authority(), right.kind(), right.name());
    }

    private void onQueue(Command.OnQueue command) {
        if (command instanceof Command.DefineQueue define) {
            new ChangeRules(rights).define(define.definition());
        } else if (command instanceof Command.DeclareQueue declare) {
            new Destinations(rights).requireToDescribe(declare.name(), true);
        } else if (command instanceof Command.DescribeQueue describe) {
            new Destinations(rights).requireToDescribe(describe.name(), rights.autoCreate);
        } else if (command instanceof ConsumerCommand.IntroduceConsumer introduction) {
            new Destinations(rights).requireToRead(Authority.GET, introduction.queue());
        } else if (command instanceof TopicCommand.Subscribe subscribe) {
            rights.requireOnTopic(Authority.SUB, subscribe.topic());
            rights.facts.find(ObjectKind.SUBSCRIPTION, subscribe.name()).ifPresent(rights::requireToUse);
        } else if (!touchesOnlyItsOwn(command)) {
            askWhatItNeeds(command);
        }
    }

    private static boolean touchesOnlyItsOwn(Command.OnQueue command) {
        return command instanceof Command.CreateTemporaryQueue
                || command instanceof Command.DeleteTemporaryQueue
                || command instanceof TopicCommand.Leave;
    }

    /** Whoever may use an object may see how it is set up, as a consumer must. */
    private void inquire(ObjectCommand.Inquire inquire) {
        ObjectKind kind = inquire.kind();
        String name = inquire.pattern();
        boolean allowed = Rights.goesWithTheSpace(kind)
                ? mayDisplay(kind, name)
                : name.endsWith("*") || mayUse(kind, name) || (kind.isQueue() && mayUseAliasOf(name));
        if (!allowed) {
            throw rights.lacking(Authority.DSP, Rights.typeOf(kind), name);
        }
    }

    /** Applications are commonly given INQ on the space, and that is not to show them its users and rules. */
    private boolean mayDisplay(ObjectKind kind, String name) {
        Set<String> held = rights.on(Rights.typeOf(kind), name);
        return held.contains(Authority.DSP.name())
                || (held.contains(Authority.INQ.name())
                        && (kind == ObjectKind.SPACE || !Rights.goesWithTheSpace(kind)));
    }

    private boolean mayUse(ObjectKind kind, String name) {
        return !rights.on(Rights.typeOf(kind), name).isEmpty();
    }

    private boolean mayUseAliasOf(String queue) {
        return rights.facts.all(ObjectKind.ALIAS_QUEUE).stream()
                .filter(alias -> alias.get(TARGET).equals(queue))
                .map(Definition::name)
                .anyMatch(alias -> mayUse(ObjectKind.ALIAS_QUEUE, alias));
    }
}
