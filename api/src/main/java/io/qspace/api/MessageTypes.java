package io.qspace.api;

/** The values of {@link Envelope#messageType()}, and of a report's {@link Envelope#feedback()}. They are IBM MQ's. */
public final class MessageTypes {
    /** A message that needs a reply, and so a reply queue. */
    public static final int REQUEST = 1;

    /** The answer to a request. */
    public static final int REPLY = 2;

    /** News of another message. Its feedback says what happened. */
    public static final int REPORT = 4;

    /** A message that needs no reply. */
    public static final int DATAGRAM = 8;

    /** The lowest type or feedback that an application may give its own meaning. */
    public static final int FIRST_APPLICATION_VALUE = 65_536;

    /** The highest type or feedback. */
    public static final int LAST_APPLICATION_VALUE = 999_999_999;

    /** Feedback: the message expired unread. */
    public static final int EXPIRED = 258;

    /** Feedback: the message is on its queue. */
    public static final int ARRIVED = 259;

    /** Feedback: the message was dequeued. */
    public static final int DELIVERED = 260;

    /** Feedback from an application: it has done what the message asked. */
    public static final int ACTION_TAKEN = 275;

    /** Feedback from an application: it could not do what the message asked. */
    public static final int ACTION_FAILED = 276;

    private MessageTypes() {}
}
