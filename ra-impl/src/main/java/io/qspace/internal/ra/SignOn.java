package io.qspace.internal.ra;

import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.security.PasswordCredential;
import java.util.Objects;
import java.util.Optional;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** A user name and password, from a container, an application or a deployer. */
record SignOn(String user, String password) implements ConnectionRequestInfo {
    static final SignOn NONE = new SignOn("", "");

    /** WildFly recovers no pool that lacks a credential, so the shipped descriptor gives this one, which means none. */
    private static final SignOn PLACEHOLDER = new SignOn("unused", "unused");

    /** A blank user is none. */
    static SignOn of(@Nullable String user, @Nullable String password) {
        return Values.given(user)
                .map(name -> new SignOn(name, Objects.requireNonNullElse(password, "")))
                .orElse(NONE);
    }

    /** Returns the container's choice, and else the application's, as the Connectors specification asks. */
    static SignOn of(
            ManagedConnectionFactory factory, @Nullable Subject subject, @Nullable ConnectionRequestInfo info) {
        return Optional.ofNullable(subject).stream()
                .flatMap(given -> given.getPrivateCredentials(PasswordCredential.class).stream())
                .filter(each -> each.getManagedConnectionFactory() == null
                        || factory.equals(each.getManagedConnectionFactory()))
                .map(each -> of(each.getUserName(), new String(each.getPassword())))
                .filter(each -> !each.equals(NONE) && !each.equals(PLACEHOLDER))
                .findFirst()
                .orElse(info instanceof SignOn own ? own : NONE);
    }

    /** Returns a URL with these credentials in place of its own, if there are any. */
    SpaceUrl applyTo(SpaceUrl url) {
        return url.as(user, password);
    }

    @Override
    public String toString() {
        return "user " + user;
    }
}
