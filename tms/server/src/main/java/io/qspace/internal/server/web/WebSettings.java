package io.qspace.internal.server.web;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.tls.KeyRepository;
import java.util.List;
import java.util.Optional;

/**
 * Where and how HTTP is served.
 *
 * @param location the space as a command line names it
 * @param hostNames the names by which browsers reach it, besides its address
 * @param keys for HTTPS
 */
public record WebSettings(String location, Endpoint endpoint, List<String> hostNames, Optional<KeyRepository> keys) {}
