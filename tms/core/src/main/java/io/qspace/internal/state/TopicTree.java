package io.qspace.internal.state;

import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;

import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Command.QueueStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The topic objects and the subscriptions, by topic. Changed under the lock; may be read without it. */
public final class TopicTree {
    private final Map<String, Definition> nodes = new ConcurrentHashMap<>();
    private final Map<Long, Subscription> byId = new ConcurrentHashMap<>();
    private final Map<String, List<Subscription>> exact = new ConcurrentHashMap<>();
    private final List<Subscription> wild = new CopyOnWriteArrayList<>();

    /** Returns the subscriptions that cover a topic. */
    public List<Subscription> subscriptionsTo(String topic) {
        List<Subscription> direct = exact.getOrDefault(topic, List.of());
        // No wildcard reaches a temporary topic, which only its own connection may read.
        if (wild.isEmpty() || QueueStatus.isTemporary(topic)) {
            return direct;
        }
        List<String> levels = Subscription.levelsOf(topic);
        return Stream.concat(direct.stream(), wild.stream().filter(each -> each.covers(levels)))
                .toList();
    }

    /** Tells whether some subscription names exactly this topic. */
    public boolean isSubscribed(String topic) {
        return exact.containsKey(topic);
    }

    /** Returns the topic object that has exactly this string. */
    public Optional<Definition> nodeAt(String topic) {
        return Optional.ofNullable(nodes.get(topic));
    }

    /** Returns the topic objects at and above a topic, nearest first, without the base topic. */
    public List<Definition> nodesAbove(String topic) {
        List<Definition> found = new ArrayList<>();
        for (int end = nodes.isEmpty() ? 0 : topic.length(); end > 0; end = topic.lastIndexOf('/', end - 1)) {
            nodeAt(topic.substring(0, end)).ifPresent(found::add);
        }
        return found;
    }

    void addNode(Definition topic) {
        if (!topic.get(TOPICSTR).isEmpty()) {
            nodes.put(topic.get(TOPICSTR), topic);
        }
    }

    void removeNode(Definition topic) {
        nodes.remove(topic.get(TOPICSTR));
    }

    /** Adds a subscription, or replaces the one with its id and topic in one step, so that no publisher misses it. */
    void put(Subscription subscription) {
        Subscription earlier = byId.put(subscription.id(), subscription);
        if (!subscription.hasWildcards()) {
            exact.compute(
                    subscription.topic(),
                    (topic, all) -> Stream.concat(without(all, earlier), Stream.of(subscription))
                            .toList());
        } else if (earlier == null) {
            wild.add(subscription);
        } else {
            wild.replaceAll(each -> each == earlier ? subscription : each);
        }
    }

    void remove(long id) {
        Subscription subscription = byId.remove(id);
        if (subscription != null && !wild.remove(subscription)) {
            exact.computeIfPresent(
                    subscription.topic(),
                    (topic, all) ->
                            all.size() == 1 ? null : without(all, subscription).toList());
        }
    }

    private static Stream<Subscription> without(@Nullable List<Subscription> all, @Nullable Subscription one) {
        return all == null ? Stream.empty() : all.stream().filter(each -> each != one);
    }
}
