package io.qspace.internal.port;

/** Identifies a unit of work within its space. Never reused. */
public record UnitId(long value) {}
