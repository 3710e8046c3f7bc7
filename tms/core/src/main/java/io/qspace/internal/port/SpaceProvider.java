package io.qspace.internal.port;

/** Opens one kind of URL. Found by {@link java.util.ServiceLoader}. */
public interface SpaceProvider {
    boolean handles(SpaceUrl url);

    Space open(SpaceUrl url);
}
