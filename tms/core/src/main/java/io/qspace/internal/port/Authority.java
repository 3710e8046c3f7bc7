package io.qspace.internal.port;

/** What an authority record can grant on an object, of those that the space asks for. The names are IBM MQ's. */
public enum Authority {
    BROWSE,
    CHG,
    CLR,
    CONNECT,
    CRT,
    CTRL,
    DLT,
    DSP,
    GET,
    INQ,
    PUB,
    PUT,
    RESUME,
    SUB
}
