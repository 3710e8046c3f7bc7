package io.qspace.internal.security;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.UnitId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the checks need to know of a space. Definitions are as they are stored, secrets included. Thread-safe. */
public interface SpaceFacts {
    String name();

    /** Returns a number that changes with each change to an object that {@linkplain ObjectKind#governsAccess governs access}. */
    long edition();

    /** Runs a reading during which no object changes. */
    <T> T atOneMoment(Supplier<T> reading);

    List<Definition> all(ObjectKind kind);

    /** Finds an object in a kind's namespace, which for a queue may be of another kind. */
    Optional<Definition> find(ObjectKind kind, String name);

    /** Tells whether the name of a space, perhaps by aliases, means this one. */
    boolean isThisSpace(String space);

    /** Returns the name of the queue, here or in another space, that an address leads to, if it leads to one. */
    Optional<String> queueAt(String address);

    /** Returns the topic objects at and above a topic, but for the base topic. */
    List<Definition> topicsAbove(String topic);

    String topicOf(Definition subscription);

    Optional<String> ownerOf(BranchId branch);

    Optional<String> ownerOf(UnitId unit);
}
