package io.qspace.api;

import java.util.List;
import java.util.Map;

/**
 * Defines, inquires and sets a space's objects by the names that MQSC gives their attributes: IBM MQ's PCF, MQINQ and
 * MQSET. It can be used for as long as the connection that it came from.
 *
 * <pre>{@code
 * queues.administration().set(ObjectType.QLOCAL, "ORDERS", Map.of("TRIGGER", "YES"));
 * }</pre>
 *
 * <p>Values are text, without MQSC's quotes. A flag such as {@code TRIGGER} is {@code YES} or {@code NO}, and a list has
 * commas between its items. A change is durable when the call returns, and is no part of any transaction. A refused call
 * throws a {@link QSpaceException} and changes nothing.
 */
public interface Administration {
    /** The types of object, by MQSC's keywords. Later versions may add types. */
    enum ObjectType {
        /** The space itself, whose name here is empty. */
        QMGR,
        /** A queue that holds messages. */
        QLOCAL,
        /** A pattern for dynamic queues. */
        QMODEL,
        /** Another name for a queue or topic. */
        QALIAS,
        /** A name for a queue in a given space. */
        QREMOTE,
        /** A list of names. */
        NAMELIST,
        /** A program that a trigger starts. */
        PROCESS,
        /** The settings of a topic and those below it. */
        TOPIC,
        /** A subscription. */
        SUB
    }

    /** Lists the names that fit a pattern, in order. A pattern is a name, or the start of one and then a {@code *}. */
    List<String> names(ObjectType type, String pattern);

    /** Returns all of an object's attributes, and its status such as {@code CURDEPTH}. A secret reads as stars. */
    Map<String, String> inquire(ObjectType type, String name);

    /** Creates an object, which must not exist. Attributes that are not given come from the type's default object. */
    void define(ObjectType type, String name, Map<String, String> attributes);

    /** Changes the attributes that are given, all or none. */
    void set(ObjectType type, String name, Map<String, String> attributes);

    /** Deletes an object. A queue must be empty and have no readers; a subscription's own queue goes with it. */
    void delete(ObjectType type, String name);
}
