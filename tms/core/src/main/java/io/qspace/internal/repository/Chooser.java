package io.qspace.internal.repository;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit.Binding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The cluster's part in name resolution: it finds the instances of a name, and chooses one. Thread-safe. */
public final class Chooser implements Cluster {
    /** Stands in for the channel of a message whose sender could not wait for a choice. The manager makes that later. */
    public static final String UNDECIDED = "SYSTEM.CLUSTER.UNDECIDED";

    private static final int ALL_INHIBITED = 2268;
    private static final QueueSettings.Defaults SAFE_DEFAULTS =
            new QueueSettings.Defaults(true, QueueSettings.priorityOf(0));

    private final String self;
    private final Knowledge knowledge;
    private final Exits exits;
    private final Bindings bindings = new Bindings();
    private final Map<String, Workload> workloads = new ConcurrentHashMap<>();

    public Chooser(String self, Knowledge knowledge, Exits exits) {
        this.exits = exits;
        this.self = self;
        this.knowledge = knowledge;
    }

    /** Returns one that goes by what the space knew when it stopped, until a repository manager takes over. */
    public static Chooser atRest(SpaceSession session) {
        Repository stored = new Repository(RepositoryQueue.load(session).values(), Declarations.spaceOf(session));
        return new Chooser(session.identity().name(), Knowledge.atRest(stored), new Exits());
    }

    public Repository repository() {
        return knowledge.current();
    }

    @Override
    public Optional<Choice> choose(Request request) {
        boolean forQueue = request.space().isEmpty() || request.space().equals(self);
        String name = forQueue ? request.queue() : request.space();
        boolean mayWait = !request.urgent() && request.waitingFor().isEmpty();
        Repository known = mayWait ? knowledge.current() : knowledge.repository();
        if (forQueue && staysHere(request, known)) {
            return Optional.empty();
        }
        // A member that is known needs no question, since it is followed.
        if (!known.knowsAllAbout(name) && (forQueue || !known.isMember(name))) {
            if (!mayWait) {
                if (request.message().isEmpty()) {
                    return Optional.empty();
                }
                knowledge.ask(name);
                return Optional.of(postponed(request, forQueue, known));
            }
            known = knowledge.learn(name, request.arrived());
        }
        List<Destination> instances = forQueue ? known.instancesOf(name) : known.waysTo(name);
        if (instances.isEmpty()) {
            if (!request.local() && !known.knowsAllAbout(name)) {
                throw unanswered(name);
            }
            return Optional.empty();
        }
        if (request.urgent() && needsExit(request, known, instances)) {
            return Optional.of(postponed(request, forQueue, known));
        }
        return choiceOf(request, forQueue, pick(request, forQueue ? name : "//" + name, name, known, instances));
    }

    @Override
    public void channelChanged(ChannelStatus status) {
        if (status.type().equals(ChannelType.CLUSSDR.name())) {
            knowledge.channelChanged(status);
        }
    }

    /** Tells whether the other instances make no difference, so that no one need be asked about them. */
    private boolean staysHere(Request request, Repository known) {
        if (request.queue().startsWith("SYSTEM.")) {
            return true;
        }
        if (!request.space().isEmpty() && (request.local() || request.arrived())) {
            return true;
        }
        if (!request.local()) {
            return false;
        }
        Optional<Destination> own = known.instancesOf(request.queue()).stream()
                .filter(Destination::isLocal)
                .findFirst();
        return own.isEmpty()
                || (own.get().takesPuts()
                        && (request.arrived()
                                || (own.get().wantsOwnPuts()
                                        && known.settings().exit().isEmpty())));
    }

    /** A queue and a space may share a name, and the key tells them apart. */
    private Destination pick(Request request, String key, String name, Repository known, List<Destination> instances) {
        // The space never ends, so it must be able to leave an instance that is down.
        bindings.releaseIf(
                request,
                key,
                channel -> request.sender() == THE_SPACE
                        && knowledge.healthOf(channel).isDown());
        Optional<Destination> bound = bindings.find(request, key, instances);
        if (bound.isPresent()) {
            return bound.get();
        }
        List<Destination> best = Workload.best(instances, request.arrived(), knowledge::healthOf);
        if (best.isEmpty()) {
            throw new QSpaceException(
                    Reason.PUT_INHIBITED,
                    ALL_INHIBITED,
                    "Enqueues to every instance of cluster queue " + name
                            + " are inhibited; give one PUT(ENABLED), or send later",
                    null);
        }
        if (request.message().isEmpty()) {
            return best.stream().filter(Destination::isLocal).findFirst().orElse(best.get(0));
        }
        // A message that waits is moved only for the better, and its order is otherwise kept.
        Destination chosen = best.stream()
                .filter(each -> !each.isLocal() && each.channel().equals(request.waitingFor()))
                .findFirst()
                .orElseGet(() -> workloads
                        .computeIfAbsent(key, any -> new Workload())
                        .next(best, known.settings().mostInUse()));
        if (needsExit(request, known, instances)) {
            List<Destination> open =
                    instances.stream().filter(Destination::takesPuts).toList();
            chosen = exits.choose(known.settings(), name, request.message().get(), open, chosen, knowledge::healthOf);
        }
        return bindings.keep(request, key, instances, chosen);
    }

    private static boolean needsExit(Request request, Repository known, List<Destination> instances) {
        return !known.settings().exit().isEmpty()
                && request.message().isPresent()
                && !instances.get(0).isAnyQueue();
    }

    /** A message that is not fixed names no member, so that whoever gets it may send it on if it must. */
    private static Optional<Choice> choiceOf(Request request, boolean forQueue, Destination chosen) {
        if (chosen.isLocal()) {
            return Optional.empty();
        }
        boolean loose = Bindings.isLoose(request, chosen);
        String member = loose ? "" : chosen.way().space();
        return Optional.of(new Choice(
                forQueue ? member : request.space(),
                request.queue(),
                ChannelSettings.CLUSTER_QUEUE,
                chosen.channel(),
                forQueue ? chosen.way().cluster() : "",
                loose ? Binding.NOT_FIXED : Binding.FIXED,
                chosen.isAnyQueue() ? SAFE_DEFAULTS : chosen.defaults()));
    }

    private static Choice postponed(Request request, boolean forQueue, Repository known) {
        return new Choice(
                forQueue ? "" : request.space(),
                request.queue(),
                ChannelSettings.CLUSTER_QUEUE,
                request.waitingFor().isEmpty() ? UNDECIDED : request.waitingFor(),
                forQueue ? known.joined().get(0).cluster() : "",
                Binding.NOT_FIXED,
                SAFE_DEFAULTS);
    }

    private QSpaceException unanswered(String name) {
        return new QSpaceException(
                Reason.CLUSTER_UNRESOLVED,
                ("Space %s does not know %s, and no full repository has answered; start the space if it is stopped, and"
                                + " see DISPLAY CLUSQMGR(*) STATUS and DISPLAY CHSTATUS(*)")
                        .formatted(self, name));
    }
}
