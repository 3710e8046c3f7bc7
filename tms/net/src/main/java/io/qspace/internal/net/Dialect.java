package io.qspace.internal.net;

import java.util.function.Function;

/**
 * A family of {@link PeerCall}s, and who answers them.
 *
 * @param family the sealed interface, whose simple name is its name on the wire
 * @param conversations begins one at a connection's first call of this family; may refuse by throwing
 */
public record Dialect(Class<?> family, Function<Guest, Conversation> conversations) {}
