package io.qspace.internal.repository;

import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a space knows of one cluster.
 *
 * @param others by name; those that have left or were evicted stay, so that late news cannot bring them back
 * @param answered those of its wants for which a full repository has told all that it knows
 */
public record Membership(String cluster, Profile self, Map<String, Profile> others, Set<String> answered) {
    public Membership {
        others = Collections.unmodifiableMap(new TreeMap<>(others));
        answered = Set.copyOf(answered);
    }

    public boolean isJoined() {
        return self.offer().isPresent();
    }

    public boolean knowsAllAbout(String name) {
        return self.offer().full() || answered.contains(name);
    }

    /** Returns the other members. */
    public Stream<Profile> peers() {
        return others.values().stream().filter(profile -> profile.offer().isPresent());
    }

    public Stream<Profile> members() {
        return Stream.concat(Stream.of(self), peers());
    }
}
