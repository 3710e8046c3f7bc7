package io.qspace.internal.space;

import static java.util.stream.Collectors.joining;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.internal.port.ConsumerCommand.IntroduceConsumer;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Those who read one queue, at one moment. */
record Audience(List<Listener> listeners) {
    private static final int MOST_NAMED = 5;

    /**
     * One reader.
     *
     * @param filter empty for a connection that polls, and is between two calls
     * @param stopped its connection has not been started
     */
    record Listener(String name, Optional<Filter> filter, boolean stopped, boolean outage) {}

    /** Under the lock. */
    static Audience of(QueueState queue, Engine engine) {
        List<Listener> listeners = new ArrayList<>();
        engine.handles.consumersOf(queue).forEach((session, introduction) -> {
            String name = introduction.map(IntroduceConsumer::name).orElse("user " + session.principal);
            boolean outage = introduction.filter(IntroduceConsumer::outage).isPresent();
            List<Search> searches =
                    session.searches().filter(search -> search.consumes(queue)).toList();
            searches.forEach(search ->
                    listeners.add(new Listener(name, Optional.of(search.filter()), !search.takesMessages(), outage)));
            if (searches.isEmpty()) {
                listeners.add(new Listener(name, Optional.empty(), false, outage));
            }
        });
        return new Audience(listeners);
    }

    boolean isEmpty() {
        return listeners.isEmpty();
    }

    Audience those(Predicate<Listener> test) {
        return new Audience(listeners.stream().filter(test).toList());
    }

    /** Tells whether some message may be wanted by none. */
    boolean isChoosy() {
        return listeners.stream()
                .allMatch(each ->
                        each.filter().filter(filter -> !filter.takesAll()).isPresent());
    }

    boolean wants(Delivery message) {
        return listeners.stream()
                .anyMatch(each ->
                        each.filter().map(filter -> filter.matches(message)).orElse(true));
    }

    String names() {
        return some(listeners.stream().map(Listener::name));
    }

    String wishes() {
        return some(listeners.stream()
                .flatMap(each -> each.filter().map(filter -> each.name() + " wants " + wish(filter.match())).stream()));
    }

    private static String wish(Match match) {
        return match.selector()
                .or(() -> match.messageId().map(id -> "message " + id))
                .or(() -> match.correlationId().map(id -> "correlation id " + id))
                .or(() -> match.groupId().map(id -> "group " + id))
                .orElse("any");
    }

    private static String some(Stream<String> all) {
        List<String> distinct = all.distinct().sorted().toList();
        return distinct.stream().limit(MOST_NAMED).collect(joining(", "))
                + (distinct.size() > MOST_NAMED ? " and " + (distinct.size() - MOST_NAMED) + " more" : "");
    }
}
