/** The web console, the meters and the probes: translations of HTTP requests to the port's commands. */
@NullMarked
package io.qspace.internal.server.web;

import org.jspecify.annotations.NullMarked;
