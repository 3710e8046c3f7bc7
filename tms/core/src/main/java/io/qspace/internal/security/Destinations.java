package io.qspace.internal.security;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Authority;
import java.util.Optional;
import java.util.stream.Stream;

/** What using an address asks of a user. As in IBM MQ, the right is on the object that is named, and not on its target. */
record Destinations(Rights rights) {
    private static final Target CLUSTER_COMMANDS = new Target(Rights.QUEUE, "SYSTEM.CLUSTER.COMMAND.QUEUE");

    /** The object whose records govern an address. */
    private record Target(String type, String name) {}

    void requireToSend(String address, Envelope envelope) {
        requirePut(address);
        requireForAnswers(envelope);
    }

    /** For a channel's peer, which only asserts who sent a message. It needs no right for answers to go back to it. */
    void requireToDeliver(String address, Envelope envelope) {
        if (!(rights.identity.isClusterMember() && targetOf(address).equals(CLUSTER_COMMANDS))) {
            requireToPointAt(address);
        }
        Optional<Target> back = rights.identity.peer().map(peer -> new Target(Rights.OTHER_SPACE, peer));
        Stream.concat(envelope.replyTo().stream(), envelope.failTo().stream())
                .filter(answers -> !back.equals(Optional.of(targetOf(answers))))
                .forEach(this::requireToPointAt);
    }

    void requireToPublish(String topic, Envelope envelope) {
        rights.requireOnTopic(Authority.PUB, given(topic));
        requireForAnswers(envelope);
    }

    /** For an address that the space or another user will write to. A command runs with the rights of whoever that is. */
    void requireToPointAt(String address) {
        requirePut(address);
        if (leadsToCommands(address)) {
            throw rights.onlyAdministratorsMay("direct others' messages to " + BuiltIns.COMMAND_QUEUE);
        }
    }

    /** Whoever may get a message may also look at it, as a rollback would let them. */
    void requireToRead(Authority authority, String address) {
        Target target = targetOf(address);
        if (authority != Authority.BROWSE || !rights.has(Authority.GET, target.type(), target.name())) {
            rights.require(authority, target.type(), target.name());
        }
        requireToCreateIf(rights.autoCreate, target);
    }

    void requireToDescribe(String address, boolean creates) {
        Target target = targetOf(address);
        if (rights.on(target.type(), target.name()).isEmpty()) {
            throw Denials.of("User %s has no right on %s; grant one with SET AUTHREC OBJTYPE(%s)"
                    .formatted(Denials.cite(rights.identity.name()), Denials.cite(target.name()), target.type()));
        }
        requireToCreateIf(creates, target);
    }

    private void requireForAnswers(Envelope envelope) {
        try {
            envelope.replyTo().ifPresent(this::requireToPointAt);
            envelope.failTo().ifPresent(this::requireToPointAt);
        } catch (QSpaceException refusal) {
            throw Denials.of("A message may name only a reply or failure queue that its sender could write to. "
                    + refusal.getMessage());
        }
    }

    private void requirePut(String address) {
        Address parsed = Address.parse(given(address));
        if (parsed.isTopic()) {
            rights.requireOnTopic(Authority.PUB, parsed.name());
        } else {
            Target target = targetOf(address);
            rights.require(Authority.PUT, target.type(), target.name());
            requireToCreateIf(rights.autoCreate, target);
        }
    }

    private void requireToCreateIf(boolean creates, Target target) {
        if (creates
                && target.type().equals(Rights.QUEUE)
                && !target.name().startsWith("SYSTEM.")
                && rights.facts.find(ObjectKind.LOCAL_QUEUE, target.name()).isEmpty()) {
            rights.requireToCreate(ObjectKind.LOCAL_QUEUE, target.name());
        }
    }

    /** Another space's counts too, since the channel to it may be an administrator's. */
    private boolean leadsToCommands(String address) {
        return rights.facts
                .queueAt(address)
                .orElse(Address.parse(address).name())
                .equals(BuiltIns.COMMAND_QUEUE);
    }

    private Target targetOf(String address) {
        Address parsed = Address.parse(given(address));
        return rights.facts.isThisSpace(parsed.space())
                ? new Target(Rights.QUEUE, parsed.isTopic() ? address : parsed.name())
                : new Target(Rights.OTHER_SPACE, parsed.space());
    }

    private static String given(String name) {
        if (name == null) {
            throw new QSpaceException(Reason.INVALID_NAME, "The name of a queue or topic is null; give one");
        }
        return name;
    }
}
