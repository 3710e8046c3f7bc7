package io.qspace.internal.repository;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Keeps a repository as messages, one for each profile. It is thus as durable as any queue, and copied with the space. */
public final class RepositoryQueue {
    public static final String NAME = "SYSTEM.CLUSTER.REPOSITORY.QUEUE";

    private static final System.Logger LOG = System.getLogger(RepositoryQueue.class.getName());

    private RepositoryQueue() {}

    /** Returns the memberships by cluster. */
    public static Map<String, Membership> load(SpaceSession session) {
        List<Bulletin> stored = new ArrayList<>();
        try (QueueReader browser = session.openBrowser(NAME, Match.any())) {
            for (Optional<Delivery> next = browser.browse(); next.isPresent(); next = browser.browse()) {
                try {
                    stored.add(Bulletin.decode(next.get().bytes()));
                } catch (RuntimeException e) {
                    LOG.log(WARNING, "Message " + next.get().id() + " on " + NAME + " is no entry; remove it: " + e);
                }
            }
        }
        Map<String, Membership> memberships = new TreeMap<>();
        for (Bulletin own : stored) {
            if (own.profile().space().equals(own.from())) {
                Map<String, Profile> others = new HashMap<>();
                stored.stream()
                        .filter(other -> other.cluster().equals(own.cluster())
                                && !other.profile().space().equals(own.from()))
                        .forEach(other -> others.put(other.profile().space(), other.profile()));
                memberships.put(own.cluster(), new Membership(own.cluster(), own.profile(), others, own.answered()));
            }
        }
        return memberships;
    }

    /** Writes what differs, in the session's local transaction. */
    public static void save(SpaceSession session, Collection<Membership> before, Collection<Membership> after) {
        Map<String, Bulletin> old = rowsOf(before);
        Map<String, Bulletin> rows = rowsOf(after);
        old.keySet().stream().filter(key -> !rows.containsKey(key)).forEach(key -> remove(session, key));
        rows.forEach((key, row) -> {
            if (!row.equals(old.get(key))) {
                remove(session, key);
                session.dock().keep(Envelope.bytes(row.encode()).correlationId(key));
            }
        });
    }

    /** While delivery is paused nothing can be removed, so there may be several; {@link #load} goes by the last. */
    private static void remove(SpaceSession session, String key) {
        try (QueueReader reader = session.openReader(NAME, Match.correlationId(key))) {
            boolean found = true;
            while (found) {
                found = reader.get(Scope.LOCAL, Duration.ZERO).isPresent();
            }
        }
    }

    private static Map<String, Bulletin> rowsOf(Collection<Membership> memberships) {
        Map<String, Bulletin> rows = new HashMap<>();
        for (Membership each : memberships) {
            String self = each.self().space();
            rows.put(each.cluster() + " " + self, new Bulletin(each.cluster(), self, each.self(), each.answered()));
            each.others()
                    .forEach((space, profile) -> rows.put(
                            each.cluster() + " " + space, new Bulletin(each.cluster(), self, profile, Set.of())));
        }
        return rows;
    }
}
