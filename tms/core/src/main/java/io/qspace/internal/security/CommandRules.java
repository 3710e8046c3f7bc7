package io.qspace.internal.security;

import static io.qspace.internal.model.QueueAttributes.TARGET;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelCommand.ChannelStatuses;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.ListenerCommand.ListenerStatus;
import io.qspace.internal.port.ListenerCommand.Listening;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReports;
import io.qspace.internal.port.Right;
import io.qspace.internal.port.TopicCommand;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What each command asks of a user who is no administrator. One with no rule here or of its own is refused. */
record CommandRules(Rights rights) {
    void check(Command<?> command) {
        if (command instanceof Command.OnQueue onQueue) {
            onQueue(onQueue);
        } else if (command instanceof ObjectCommand.OnObject onObject) {
            new ChangeRules(rights).check(onObject);
        } else if (command instanceof ObjectCommand.Inquire inquire) {
            inquire(inquire.kind(), inquire.pattern());
        } else if (command instanceof ChannelCommand.InquireChannels inquire) {
            inquire(ObjectKind.CHANNEL, inquire.pattern());
        } else if (command instanceof ListenerCommand.InquireListeners inquire) {
            inquire(ObjectKind.LISTENER, inquire.pattern());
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

    /** Leaves out of a command's result what the user may not see. */
    Object visibleIn(Command<?> command, Object result) {
        if (command instanceof ObjectCommand.Inquire inquire && result instanceof ObjectReports all) {
            return new ObjectReports(listed(
                    inquire.kind(),
                    inquire.pattern(),
                    all.objects(),
                    each -> each.definition().name()));
        }
        if (command instanceof ChannelCommand.InquireChannels inquire && result instanceof ChannelStatuses all) {
            return new ChannelStatuses(
                    listed(ObjectKind.CHANNEL, inquire.pattern(), all.channels(), ChannelStatus::channel));
        }
        if (command instanceof ListenerCommand.InquireListeners inquire && result instanceof Listening all) {
            return new Listening(
                    listed(ObjectKind.LISTENER, inquire.pattern(), all.listeners(), ListenerStatus::listener));
        }
        if (result instanceof Measure.Measures all) {
            return all.onlyFor(queue -> mayDisplay(ObjectKind.LOCAL_QUEUE, queue));
        }
        return result instanceof MessageCommand.Sightings all ? new MessageRules(rights).visibleIn(all) : result;
    }

    private <T> List<T> listed(ObjectKind kind, String pattern, List<T> all, Function<T, String> nameOf) {
        return pattern.endsWith("*")
                ? all.stream()
                        .filter(each -> mayDisplay(kind, nameOf.apply(each)))
                        .toList()
                : all;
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
    private void inquire(ObjectKind kind, String name) {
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
