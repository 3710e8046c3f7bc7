package io.qspace.simulation;

import io.qspace.api.QueueDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** What a space's persistent state should be, in plain lists. It shares no code with the space. */
final class Model {
    static final String RANKED = "RANKED";
    static final String FIFO = "FIFO";
    static final String NOTICES = "NOTICES";
    static final String TOPIC = "news";
    static final String WATCH = "watch";
    static final String ERRORS = QueueDefinition.SPACE_ERROR_QUEUE;
    static final String CRASH_CAUSE = "The process died while this message alone was being processed";
    static final long LATER_RETRY_MILLIS = 100;
    static final long FULL_DISK_RETRY_MILLIS = 1000;

    enum Attempt {
        NONE,
        SHARED,
        ALONE
    }

    /**
     * What the sender decided. The text is unique, and 0 stands for no expiry.
     *
     * @param watch null unless it was published, and so reaches its queue by a subscription; then which incarnation of the
     *     other subscription was there to get it too, or 0
     */
    record Sent(
            String queue,
            String text,
            int priority,
            long availableAt,
            long expiresAt,
            boolean notifies,
            String group,
            String key,
            boolean atTop,
            Integer watch) {
        Sent withPriority(int other) {
            return new Sent(queue, text, other, availableAt, expiresAt, notifies, group, key, atTop, watch);
        }
    }

    record Queued(Sent sent, long availableAt, int failed, int excused, Attempt attempt) {
        String text() {
            return sent.text();
        }

        String describe() {
            return text() + "#" + (1 + failed + excused);
        }
    }

    /** What a transaction has done to persistent messages. */
    record Work(List<Sent> puts, List<String> takes) {}

    final List<Queued> queued = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    final List<String> parked = new ArrayList<>();
    final Map<String, Work> prepared = new TreeMap<>();
    final Map<String, Boolean> forced = new TreeMap<>();
    final Set<String> keys = new TreeSet<>();
    final Map<String, Integer> maxDeliveries = new TreeMap<>();
    final List<Sent> watched = new ArrayList<>();
    int auditEntries;
    Freight freight = Freight.NONE;

    /** The FIFO queue subscribes to the topic, and the ranked one lets messages go to its top. */
    boolean feedsFifo;

    boolean allowsTop;

    /** Counts the creations and deletions of the watching subscription, so it exists while this is odd. */
    int watch;

    Model copy() {
        Model copy = new Model();
        copy.queued.addAll(queued);
        copy.notices.addAll(notices);
        copy.parked.addAll(parked);
        copy.prepared.putAll(prepared);
        copy.forced.putAll(forced);
        copy.keys.addAll(keys);
        copy.maxDeliveries.putAll(maxDeliveries);
        copy.auditEntries = auditEntries;
        copy.freight = freight;
        copy.watched.addAll(watched);
        copy.feedsFifo = feedsFifo;
        copy.allowsTop = allowsTop;
        copy.watch = watch;
        return copy;
    }

    /** Returns a queue's readable messages in order. */
    List<Queued> available(String queue, long now) {
        List<Queued> inOrder = queued.stream()
                .filter(message -> message.sent().queue().equals(queue))
                .filter(message -> !isExpired(message, now) && !isPromised(message))
                .sorted(Comparator.comparingInt(message -> message.sent().atTop()
                        ? Integer.MIN_VALUE
                        : queue.equals(FIFO) ? 0 : -message.sent().priority()))
                .toList();
        List<Queued> available = new ArrayList<>();
        Set<String> waitingGroups = new HashSet<>();
        for (Queued message : inOrder) {
            String group = message.sent().group();
            if (message.availableAt() <= now && !waitingGroups.contains(group)) {
                available.add(message);
            } else if (message.availableAt() > now && group != null && message.failed() + message.excused() > 0) {
                waitingGroups.add(group);
            }
        }
        return available;
    }

    long depth(String queue, long now) {
        return queued.stream()
                .filter(message -> message.sent().queue().equals(queue))
                .filter(message -> !isExpired(message, now) || isPromised(message))
                .count();
    }

    void commit(Work work) {
        queued.removeIf(message -> work.takes().contains(message.text()));
        for (Sent sent : work.puts()) {
            queued.add(sent.atTop() ? 0 : queued.size(), new Queued(sent, sent.availableAt(), 0, 0, Attempt.NONE));
            if (isWatching() && Integer.valueOf(watch).equals(sent.watch())) {
                watched.add(sent);
            }
            if (sent.key() != null) {
                keys.add(sent.key());
            }
        }
    }

    boolean isWatching() {
        return watch % 2 == 1;
    }

    /** Returns what the watching subscription holds, due or not. */
    List<String> watched(long now) {
        return watched.stream()
                .filter(sent -> sent.expiresAt() == 0 || sent.expiresAt() > now)
                .map(Sent::text)
                .sorted()
                .toList();
    }

    /** Tells whether this work has dequeued from a message's group, which no other consumer may then do. */
    boolean holdsGroupOf(Queued message, Work work) {
        return message.sent().group() != null
                && work.takes().stream()
                        .map(text -> find(text).sent())
                        .anyMatch(taken -> taken.queue().equals(message.sent().queue())
                                && message.sent().group().equals(taken.group()));
    }

    void prioritize(String text, int priority) {
        change(
                text,
                old -> new Queued(
                        old.sent().withPriority(priority),
                        old.availableAt(),
                        old.failed(),
                        old.excused(),
                        Attempt.NONE));
    }

    void prepare(String xid, Work work) {
        prepared.put(xid, work);
        work.takes().forEach(text -> attempt(text, Attempt.NONE));
    }

    void attempt(String text, Attempt attempt) {
        change(text, old -> new Queued(old.sent(), old.availableAt(), old.failed(), old.excused(), attempt));
    }

    void fail(String text, String cause, long now) {
        Queued message = find(text);
        int failed = message.failed() + 1;
        if (failed >= maxDeliveries.get(message.sent().queue())) {
            queued.remove(message);
            parked.add(text);
            if (message.sent().notifies()) {
                notices.add("PARKED " + text + ": " + cause);
            }
        } else {
            long availableAt = failed == 1 ? 0 : now + LATER_RETRY_MILLIS;
            change(text, old -> new Queued(old.sent(), availableAt, failed, old.excused(), Attempt.NONE));
        }
    }

    void excuse(String text, long availableAt) {
        change(text, old -> new Queued(old.sent(), availableAt, old.failed(), old.excused() + 1, Attempt.NONE));
    }

    void reject(String text) {
        Queued message = find(text);
        queued.remove(message);
        if (message.sent().notifies()) {
            notices.add("REJECTED " + text + ": no");
        } else {
            parked.add(text);
        }
    }

    /** Returns what a restart makes of this state. */
    Model recovered(long now) {
        Model after = copy();
        for (Queued message : queued) {
            switch (message.attempt()) {
                case SHARED -> after.excuse(message.text(), 0);
                case ALONE -> after.fail(message.text(), CRASH_CAUSE, now);
                case NONE -> {}
            }
        }
        return after;
    }

    private Queued find(String text) {
        return queued.stream()
                .filter(message -> message.text().equals(text))
                .findAny()
                .orElseThrow();
    }

    private void change(String text, UnaryOperator<Queued> change) {
        queued.replaceAll(message -> message.text().equals(text) ? change.apply(message) : message);
    }

    private boolean isPromised(Queued message) {
        return prepared.values().stream().anyMatch(work -> work.takes().contains(message.text()));
    }

    private static boolean isExpired(Queued message, long now) {
        return message.sent().expiresAt() != 0 && message.sent().expiresAt() <= now;
    }
}
