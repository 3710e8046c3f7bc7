package io.qspace.internal.port;

import io.qspace.api.Delivery;

/** A message as a channel carries it. */
public record Cargo(Delivery message, Transit transit) {}
