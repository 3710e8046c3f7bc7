package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.SpaceUrl;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An adapter's properties, checked and with their defaults filled in. */
record Settings(SpaceUrl url, Duration visibilityHold, Optional<String> script, Optional<String> listen) {
    /**
     * Takes each setting from the deployer, else from another adapter, else from a system property or the default.
     *
     * <p>WildFly makes one more adapter for each resource that an application defines by annotation, and does not pass
     * it the deployer's properties. Left to the defaults, it would quietly use a different space.
     */
    static Settings resolve(
            @Nullable String url,
            SignOn signOn,
            @Nullable String holdMillis,
            @Nullable String script,
            @Nullable String listen,
            Optional<Settings> other) {
        return new Settings(
                signOn.applyTo(Values.given(url)
                        .map(SpaceUrl::parse)
                        .or(() -> other.map(Settings::url))
                        .orElseGet(Settings::defaultUrl)),
                Values.given(holdMillis)
                        .map(Settings::hold)
                        .or(() -> other.map(Settings::visibilityHold))
                        .orElseGet(
                                () -> hold(system("qspace.visibilityHoldMillis").orElse("5000"))),
                Values.given(script).or(() -> other.map(Settings::script).orElseGet(() -> system("qspace.script"))),
                Values.given(listen).or(() -> other.map(Settings::listen).orElseGet(() -> system("qspace.listen"))));
    }

    /** Tells whether the other names the same script for the same space. */
    boolean hasScriptOf(Settings other) {
        return script.equals(other.script) && url.location().equals(other.url.location());
    }

    /** Tells whether the other listens at the same address, which only one can. */
    boolean listensAs(Settings other) {
        return listen.equals(other.listen);
    }

    private static SpaceUrl defaultUrl() {
        return SpaceUrl.parse(system("qspace.url")
                .or(() -> spaceUnder("jboss.server.data.dir"))
                .or(() -> spaceUnder("com.sun.aas.instanceRoot"))
                .orElseThrow(() -> new QSpaceException(
                        Reason.INVALID_URL,
                        "This server's data directory is unknown; set the adapter's url or the system property"
                                + " qspace.url to qspace:file:DIR")));
    }

    private static Optional<String> spaceUnder(String directoryProperty) {
        return system(directoryProperty).map(directory -> "qspace:file:" + directory + "/qspace");
    }

    private static Duration hold(String millis) {
        return Duration.ofMillis(Values.number("visibilityHoldMillis", millis, 0, Integer.MAX_VALUE));
    }

    private static Optional<String> system(String property) {
        return Values.given(System.getProperty(property));
    }
}
