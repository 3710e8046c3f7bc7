package io.qspace.internal.ra;

import java.util.List;
import java.util.Map;

/**
 * {@link io.qspace.api.Administration} over JMX. It uses only the JDK's types, so a client needs none of ours: a type is
 * its keyword, and a refusal is an {@link IllegalArgumentException}.
 */
public interface SpaceAdministrationMBean {
    List<String> names(String type, String pattern);

    Map<String, String> inquire(String type, String name);

    void define(String type, String name, Map<String, String> attributes);

    void set(String type, String name, Map<String, String> attributes);

    /** Sets one attribute, for consoles that cannot enter a map. */
    void set(String type, String name, String attribute, String value);

    void delete(String type, String name);

    /** Runs MQSC and returns its transcript. If a command fails, the transcript is the exception's message. */
    String mqsc(String script);
}
