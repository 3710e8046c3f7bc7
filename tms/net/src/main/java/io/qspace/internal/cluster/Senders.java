package io.qspace.internal.cluster;

import static io.qspace.internal.model.SpaceInserts.isNameless;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelCommand.ProvideChannel;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Declarations;
import io.qspace.internal.repository.Health;
import io.qspace.internal.repository.Knowledge;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Repository;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a cluster sender for each receiver that the repository knows, and for each seed: a sender that was defined by
 * hand, and is not yet known to lead to a full repository. The {@link Keeper}'s monitor guards it, but for
 * {@link #findPartners}.
 */
final class Senders {
    private final SpaceSession session;
    private final Knowledge knowledge;
    private final Remarks remarks;
    private final Map<String, ProvideChannel> provided = new HashMap<>();

    /** Who has answered the seeds that have {@code +QMNAME+} in their names. */
    private final Map<Definition, String> partners = new ConcurrentHashMap<>();

    /** Null until it is first known. */
    private @Nullable Set<String> served;

    private volatile List<Definition> nameless = List.of();

    Senders(SpaceSession session, Knowledge knowledge, Remarks remarks) {
        this.session = session;
        this.knowledge = knowledge;
        this.remarks = remarks;
    }

    boolean hasGivenUp(String channel) {
        return served != null && !served.contains(channel);
    }

    /** Returns the channels of a membership's seeds. */
    List<String> seedsOf(Membership membership, Declarations declarations) {
        return seeds(membership, declarations).map(this::channelOf).toList();
    }

    /** Returns the channels to the full repositories, and those of the seeds. */
    List<String> informantsOf(Membership membership, Repository repository, Declarations declarations) {
        return Stream.concat(
                        membership
                                .peers()
                                .filter(peer -> peer.offer().full())
                                .flatMap(peer -> repository.channelsTo(peer).stream()),
                        seedsOf(membership, declarations).stream())
                .toList();
    }

    void provide(Repository repository, Declarations declarations) {
        List<Definition> seeds = repository.joined().stream()
                .flatMap(membership -> seeds(membership, declarations))
                .distinct()
                .toList();
        nameless = seeds.stream().filter(seed -> isNameless(channelOf(seed))).toList();
        Map<String, ProvideChannel> wanted = new HashMap<>();
        seeds.stream()
                .filter(seed -> !nameless.contains(seed))
                .forEach(seed -> wanted.put(channelOf(seed), sender(channelOf(seed), seed.name(), Map.of(), "")));
        repository.links().forEach((channel, link) -> {
            String model = declarations
                    .channels(ChannelType.CLUSSDR)
                    .filter(sender -> Declarations.leadsTo(sender, link.member(), link.receiver()))
                    .map(Definition::name)
                    .findFirst()
                    .orElse(ChannelSettings.CLUSTER_SENDER);
            wanted.put(
                    channel,
                    sender(
                            channel,
                            model,
                            link.receiver().attributes(),
                            link.member().space()));
        });
        served = Set.copyOf(wanted.keySet());
        declarations.channels().stream()
                .filter(own -> !Subtypes.of(own).equals(ChannelType.CLUSSDR.name()))
                .filter(own -> wanted.remove(own.name()) != null)
                .forEach(own -> shun(own.name(), "this space has a " + Subtypes.of(own) + " of that name; rename one"));
        List.copyOf(provided.keySet()).stream()
                .filter(channel -> !wanted.containsKey(channel))
                .forEach(this::withdraw);
        wanted.forEach(this::provide);
    }

    /** Calls the seeds that do not know their names, and tells whether one has learned it. May take long. */
    boolean findPartners() {
        boolean found = false;
        for (Definition seed : nameless) {
            try {
                partners.put(
                        seed,
                        session.administer(new ChannelCommand.PingChannel(seed.name(), 0))
                                .peer());
                knowledge.setHealth(seed.name(), Health.GOOD);
                found = true;
            } catch (QSpaceException e) {
                knowledge.setHealth(seed.name(), Health.RETRYING);
                remarks.make("Channel " + seed.name() + " has not yet found its full repository. " + e.getMessage());
            }
        }
        return found;
    }

    /** A member that has just been heard of is up, so a channel to it need not sit out its retry interval. */
    void hurryTo(Set<String> members, Repository repository) {
        repository.links().forEach((channel, link) -> {
            if (members.contains(link.member().space()) && knowledge.healthOf(channel) == Health.RETRYING) {
                session.administer(new ChannelCommand.StartChannel(channel));
            }
        });
    }

    private Stream<Definition> seeds(Membership membership, Declarations declarations) {
        return declarations.sendersIn(membership.cluster()).stream()
                .filter(sender -> membership
                        .peers()
                        .noneMatch(peer -> peer.offer().full()
                                && peer.offer().receivers().stream()
                                        .anyMatch(receiver -> Declarations.leadsTo(sender, peer, receiver))));
    }

    private String channelOf(Definition seed) {
        return Optional.ofNullable(partners.get(seed))
                .map(partner -> SpaceInserts.toward(partner, seed.name()))
                .orElse(seed.name());
    }

    /** What the receiver has set wins. The rest, credentials among it, comes from a definition of this space. */
    private ProvideChannel sender(String channel, String model, Map<String, String> published, String peer) {
        Map<String, String> own = session.dock().storedChannel(model).attributes();
        return new ProvideChannel(new Definition(ObjectKind.CHANNEL, channel, own).with(published), peer);
    }

    private void provide(String channel, ProvideChannel command) {
        if (!command.equals(provided.get(channel))) {
            try {
                if (!provided.containsKey(channel)) {
                    // What is remembered of an earlier channel of this name would never be put right.
                    knowledge.setHealth(channel, Health.GOOD);
                }
                session.administer(command).channels().stream()
                        .filter(status -> status.state() == ChannelStatus.State.STOPPED)
                        .forEach(knowledge::channelChanged);
                provided.put(channel, command);
            } catch (QSpaceException e) {
                shun(channel, String.valueOf(e.getMessage()));
            }
        }
    }

    /** A batch in doubt needs its channel, be it only to be resolved by hand. */
    private void withdraw(String channel) {
        if (session.dock().ledger(channel).inDoubt().isEmpty()) {
            session.administer(new ChannelCommand.WithdrawChannel(channel));
            provided.remove(channel);
        }
    }

    private void shun(String channel, String why) {
        knowledge.setHealth(channel, Health.STOPPED);
        remarks.make("Cluster channel " + channel + " cannot be used: " + why);
    }
}
