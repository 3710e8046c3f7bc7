package io.qspace.internal.port;

import io.qspace.internal.model.ObjectKind;
import java.util.Optional;

/**
 * An authority on an object, which a command may ask of a caller who is no administrator.
 *
 * @param name empty for the space
 */
public record Right(Authority authority, ObjectKind kind, String name) {
    public static Optional<Right> toDisplay(ObjectKind kind, String name) {
        return Optional.of(new Right(Authority.DSP, kind, name));
    }

    public static Optional<Right> toControl(ObjectKind kind, String name) {
        return Optional.of(new Right(Authority.CTRL, kind, name));
    }
}
