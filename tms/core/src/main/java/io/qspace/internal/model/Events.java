package io.qspace.internal.model;

/** The properties of the messages that the space itself writes. The body of each says the same in words. */
public final class Events {
    /** Of an event: one of the values below. A trigger message has none. */
    public static final String EVENT = "Event";

    public static final String DEPTH_HIGH = "QUEUE_DEPTH_HIGH";
    public static final String DEPTH_LOW = "QUEUE_DEPTH_LOW";
    public static final String FULL = "QUEUE_FULL";
    public static final String THRESHOLD_HIGH = "THRESHOLD_HIGH";
    public static final String THRESHOLD_LOW = "THRESHOLD_LOW";

    /** Of every event and trigger message. */
    public static final String SPACE = "QMgrName";

    public static final String QUEUE = "QName";

    /** Of an event: the queue's depth, as a long. */
    public static final String DEPTH = "Depth";

    /** Of a high threshold's event, if the threshold has a command. */
    public static final String COMMAND = "Command";

    // Of a trigger message, named as in MQ's MQTM.
    public static final String PROCESS = "ProcessName";
    public static final String TRIGGER_DATA = "TriggerData";
    public static final String APPLICATION_TYPE = "ApplType";
    public static final String APPLICATION = "ApplId";
    public static final String ENVIRONMENT_DATA = "EnvData";
    public static final String USER_DATA = "UserData";

    private Events() {}
}
