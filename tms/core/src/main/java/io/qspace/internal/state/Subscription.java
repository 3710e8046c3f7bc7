package io.qspace.internal.state;

import static io.qspace.internal.model.ObjectAttributes.DEST;
import static io.qspace.internal.model.ObjectAttributes.DESTCLAS;
import static io.qspace.internal.model.ObjectAttributes.DESTQMGR;
import static io.qspace.internal.model.ObjectAttributes.NOTFROM;
import static io.qspace.internal.model.ObjectAttributes.SELECTOR;

import io.qspace.api.Delivery;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Address;
import io.qspace.internal.selector.Selector;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subscription, as a publisher needs it. Thread-safe. */
public final class Subscription {
    private final long id;
    private final String topic;
    private final List<String> levels;
    private final String queue;
    private final String notFrom;
    private final String selectorText;
    private volatile @Nullable Selector selector;

    Subscription(long id, Definition definition, String topic) {
        this.id = id;
        this.topic = topic;
        this.levels = levelsOf(topic);
        this.queue = addressOf(definition);
        this.notFrom = definition.get(NOTFROM);
        this.selectorText = definition.get(SELECTOR);
    }

    /** Returns the name or address of a subscription's queue. */
    public static String addressOf(Definition subscription) {
        String space = subscription.get(DESTCLAS).equals("MANAGED") ? "" : subscription.get(DESTQMGR);
        return Address.ofQueue(space, subscription.get(DEST)).toString();
    }

    public long id() {
        return id;
    }

    /** Returns the whole topic, which may have wildcards. */
    public String topic() {
        return topic;
    }

    public String queue() {
        return queue;
    }

    /** Tells whether the subscription wants a message that was published on its topic. */
    public boolean wants(Delivery message, String origin) {
        return (notFrom.isEmpty() || !notFrom.equals(origin))
                && (selectorText.isEmpty() || selector().matches(message));
    }

    boolean hasWildcards() {
        return levels.contains("#") || levels.contains("+");
    }

    /** Takes at worst the product of the two counts of levels. */
    boolean covers(List<String> published) {
        BitSet matched = new BitSet();
        matched.set(0);
        for (String level : levels) {
            BitSet next = new BitSet();
            if (level.equals("#") && !matched.isEmpty()) {
                next.set(matched.nextSetBit(0), published.size() + 1);
            }
            matched.stream()
                    .filter(count ->
                            count < published.size() && (level.equals("+") || level.equals(published.get(count))))
                    .forEach(count -> next.set(count + 1));
            matched = next;
        }
        return matched.get(published.size());
    }

    static List<String> levelsOf(String topic) {
        return List.of(topic.split("/", -1));
    }

    private Selector selector() {
        Selector parsed = selector;
        if (parsed == null) {
            parsed = Selector.parse(selectorText);
            selector = parsed;
        }
        return parsed;
    }
}
