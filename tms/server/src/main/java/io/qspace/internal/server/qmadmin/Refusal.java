package io.qspace.internal.server.qmadmin;

import org.jspecify.annotations.Nullable;

/** Why a command did nothing. The message gives the cause and the next step. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Place place;

    /** Leaves the place to whoever knows it. */
    Refusal(String message) {
        this(null, message);
    }

    Refusal(@Nullable Place place, String message) {
        super(message, null, false, false);
        this.place = place;
    }

    Place placeOr(Place otherwise) {
        return place == null ? otherwise : place;
    }

    Refusal at(Place otherwise) {
        return new Refusal(placeOr(otherwise), String.valueOf(getMessage()));
    }
}
