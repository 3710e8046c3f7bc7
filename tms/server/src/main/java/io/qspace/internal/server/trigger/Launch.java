package io.qspace.internal.server.trigger;

import java.util.List;
import java.util.Map;

/**
 * A program to start.
 *
 * @param purpose says in the log what it is for
 * @param repeatable the space would ask for it again if the monitor ignored this request
 * @param variables what is added to the monitor's own environment
 */
record Launch(String purpose, List<String> command, Map<String, String> variables, boolean repeatable) {}
