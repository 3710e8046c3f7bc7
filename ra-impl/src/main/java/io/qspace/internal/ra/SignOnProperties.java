package io.qspace.internal.ra;

import org.jspecify.annotations.Nullable;

/** The properties {@code user} and {@code password}, which an adapter, a factory and an activation all have. */
public abstract class SignOnProperties {
    private volatile @Nullable String user;
    private volatile @Nullable String password;

    /** Sets the user to connect as, in place of the one that would be inherited. */
    public void setUser(@Nullable String user) {
        this.user = user;
    }

    public @Nullable String getUser() {
        return user;
    }

    /** The same as {@link #setUser}, under the name that IBM MQ's activations and Payara's definitions use. */
    public void setUserName(@Nullable String user) {
        setUser(user);
    }

    public @Nullable String getUserName() {
        return user;
    }

    public void setPassword(@Nullable String password) {
        this.password = password;
    }

    public @Nullable String getPassword() {
        return password;
    }

    final SignOn signOn() {
        return SignOn.of(user, password);
    }
}
