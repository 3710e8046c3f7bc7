package io.qspace.internal.repository;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.ChannelStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Where senders and the repository manager meet: the manager publishes what is known, and senders leave the names that
 * they miss. Thread-safe. Its monitor may be taken under the space's lock, so nothing that holds it calls the space.
 */
public final class Knowledge {
    /** As in IBM MQ. */
    public static final Duration USUAL_PATIENCE = Duration.ofSeconds(10);

    private static final int MOST_QUESTIONS = 1000;

    private final Duration patience;
    private final Runnable wakeManager;
    private final Map<String, Health> healths = new ConcurrentHashMap<>();

    /** The names that wait for an answer, each with the time at which it was first asked about. */
    private final Map<String, Long> questions = new HashMap<>();

    private volatile Repository repository = Repository.EMPTY;
    private volatile Set<String> informants = Set.of();
    private volatile Set<String> unanswered = Set.of();
    private volatile long changes;
    private volatile long digested;
    private volatile boolean closed;

    public Knowledge(Duration patience, Runnable wakeManager) {
        this.patience = patience;
        this.wakeManager = wakeManager;
    }

    /** Returns what a stopped space knows, which no one adds to. */
    static Knowledge atRest(Repository repository) {
        Knowledge knowledge = new Knowledge(Duration.ZERO, () -> {});
        knowledge.publish(repository, Set.of(), 0);
        return knowledge;
    }

    public Repository repository() {
        return repository;
    }

    /** Returns the repository once it reflects the space's definitions, so that a command's effect is seen at once. */
    public Repository current() {
        long needed = changes;
        if (digested < needed) {
            await(() -> digested >= needed, System.nanoTime() + patience.toNanos());
        }
        return repository;
    }

    public synchronized void definitionsChanged() {
        changes++;
        wakeManager.run();
    }

    /** Returns how many changes of definitions there have been. */
    public long changes() {
        return changes;
    }

    /**
     * Makes a repository the current one.
     *
     * @param newInformants the channels by which an answer may be asked for
     * @param reflected how many {@link #changes} it reflects
     */
    public synchronized void publish(Repository newRepository, Set<String> newInformants, long reflected) {
        boolean news = !repository.equals(newRepository) || !informants.equals(newInformants);
        repository = newRepository;
        informants = Set.copyOf(newInformants);
        digested = reflected;
        questions.keySet().removeIf(newRepository::knowsAllAbout);
        notifyAll();
        if (news) {
            wakeManager.run();
        }
    }

    public synchronized Set<String> questions() {
        return Set.copyOf(questions.keySet());
    }

    public Set<String> informants() {
        return informants;
    }

    public Health healthOf(String channel) {
        Health health = healths.getOrDefault(channel, Health.GOOD);
        return health == Health.GOOD && unanswered.contains(channel) ? Health.CHANGING : health;
    }

    /** Notes which channels have waited too long for an answer, though their links seem to be up. */
    public void setUnanswered(Set<String> channels) {
        unanswered = Set.copyOf(channels);
    }

    /** Notes the state of a cluster sender. */
    public void channelChanged(ChannelStatus status) {
        Health health = switch (status.state()) {
            case INACTIVE, RUNNING -> Health.GOOD;
            // A first start says nothing against a member, and to shun it would skew the first messages.
            case BINDING -> status.traffic().failures() == 0 ? Health.GOOD : Health.CHANGING;
            case PAUSED, STOPPING -> Health.CHANGING;
            case RETRYING -> Health.RETRYING;
            case STOPPED -> Health.STOPPED;
        };
        setHealth(status.channel(), health);
    }

    public synchronized void setHealth(String channel, Health health) {
        if (Optional.ofNullable(healths.put(channel, health)).orElse(Health.GOOD) != health) {
            wakeManager.run();
            notifyAll();
        }
    }

    /** Ends every wait. */
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Has the full repositories asked about a name, and returns since when they have been; nothing if too much is asked. */
    synchronized Optional<Long> ask(String name) {
        if (!questions.containsKey(name) && questions.size() < MOST_QUESTIONS) {
            questions.put(name, System.nanoTime());
            wakeManager.run();
        }
        return Optional.ofNullable(questions.get(name));
    }

    /**
     * Asks about a name, and waits for the answer for as long as one may come.
     *
     * @param briefly the caller is a cluster channel, and the answer may be behind what it carries
     */
    Repository learn(String name, boolean briefly) {
        long wait = briefly ? patience.toNanos() / 10 : patience.toNanos();
        ask(name)
                .ifPresent(since -> await(
                        () -> repository.knowsAllAbout(name)
                                || informants.stream()
                                        .allMatch(channel -> healthOf(channel).isDown()),
                        since + wait));
        return repository;
    }

    private synchronized void await(BooleanSupplier done, long deadline) {
        try {
            while (!closed && !done.getAsBoolean() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting for news of the cluster", e);
        }
    }
}
