package io.qspace.internal.port;

import java.util.UUID;

/**
 * Which space this is, wherever it is reached.
 *
 * @param id fixed when the space is created
 * @param incarnation differs between copies that may have diverged, such as a space and its restored backup
 */
public record SpaceIdentity(String name, UUID id, UUID incarnation) {}
