package io.qspace.internal.model;

import java.util.Arrays;
import java.util.Optional;

/** The values of CHLTYPE that make a message channel. */
public enum ChannelType {
    SDR,
    SVR,
    RCVR,
    RQSTR,
    CLUSSDR,
    CLUSRCVR;

    public static Optional<ChannelType> named(String name) {
        return Arrays.stream(values()).filter(type -> type.name().equals(name)).findFirst();
    }

    public boolean sends() {
        return this == SDR || this == SVR || this == CLUSSDR;
    }

    /** Tells whether an end of this type may open the connection. */
    public boolean dials() {
        return this != RCVR && this != CLUSRCVR;
    }

    public boolean isClustered() {
        return this == CLUSSDR || this == CLUSRCVR;
    }

    /** Tells whether an end of this type takes a call from one of the other. */
    public boolean answers(ChannelType caller) {
        return switch (this) {
            case RCVR, RQSTR -> caller == SDR || caller == SVR;
            case SDR, SVR -> caller == RQSTR;
            case CLUSRCVR -> caller == CLUSSDR;
            case CLUSSDR -> false;
        };
    }
}
