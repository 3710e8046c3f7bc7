package io.qspace.ra;

import io.qspace.internal.ra.Adapter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The resource adapter. With no properties set, it keeps a space under the server's data directory. */
public final class QSpaceResourceAdapter extends Adapter {
    private volatile @Nullable String url;
    private volatile @Nullable String visibilityHoldMillis;
    private volatile @Nullable String script;
    private volatile @Nullable String listen;

    /** Sets the space, such as {@code qspace:file:DIR}. The system property {@code qspace.url} is the default. */
    public void setUrl(@Nullable String url) {
        this.url = url;
    }

    @Override
    public @Nullable String getUrl() {
        return url;
    }

    /**
     * Sets how long at most a committed message stays hidden while its transaction completes in other resources; 0 turns
     * that off. The default is the system property {@code qspace.visibilityHoldMillis}, else 5000.
     */
    public void setVisibilityHoldMillis(@Nullable String visibilityHoldMillis) {
        this.visibilityHoldMillis = visibilityHoldMillis;
    }

    @Override
    public @Nullable String getVisibilityHoldMillis() {
        return visibilityHoldMillis;
    }

    /** Sets an MQSC file to apply at each start. The system property {@code qspace.script} is the default. */
    public void setScript(@Nullable String script) {
        this.script = script;
    }

    @Override
    public @Nullable String getScript() {
        return script;
    }

    /**
     * Serves the embedded space over TCP, at {@code PORT} on loopback or at {@code HOST:PORT}. The system property
     * {@code qspace.listen} is the default.
     */
    public void setListen(@Nullable String listen) {
        this.listen = listen;
    }

    @Override
    public @Nullable String getListen() {
        return listen;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QSpaceResourceAdapter that
                && Objects.equals(url, that.url)
                && Objects.equals(visibilityHoldMillis, that.visibilityHoldMillis)
                && Objects.equals(script, that.script)
                && Objects.equals(listen, that.listen)
                && Objects.equals(getUser(), that.getUser())
                && Objects.equals(getPassword(), that.getPassword());
    }

    @Override
    public int hashCode() {
        return Objects.hash(url, visibilityHoldMillis, script);
    }
}
