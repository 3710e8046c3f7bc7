package io.qspace.internal.model;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * An object as an administrator defines it and the log stores it.
 *
 * @param attributes those that were set, by name, each as its {@link Syntax} writes it; the rest have their initial values
 */
public record Definition(ObjectKind kind, String name, Map<String, String> attributes) {
    public Definition {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    public static Definition of(ObjectKind kind, String name) {
        return new Definition(kind, name, Map.of());
    }

    public <T> T get(Attribute<T> attribute) {
        return attribute.read(attributes.getOrDefault(attribute.name(), attribute.initial()));
    }

    public boolean has(Attribute<?> attribute) {
        return attributes.containsKey(attribute.name());
    }

    public <T> Definition with(Attribute<T> attribute, T value) {
        return with(Map.of(attribute.name(), attribute.syntax().write(value)));
    }

    public Definition with(Map<String, String> changes) {
        Map<String, String> merged = new TreeMap<>(attributes);
        merged.putAll(changes);
        return new Definition(kind, name, merged);
    }

    /** Returns the attributes that an object made like this one gets: not those that say how full this one is, nor its pause, nor a user's password. */
    public Map<String, String> heritable() {
        Map<String, String> heritable = new TreeMap<>(attributes);
        Threshold.BOTH.forEach(threshold -> heritable.remove(threshold.raised().name()));
        heritable.remove(QueueAttributes.PAUSED.name());
        if (kind == ObjectKind.USER) {
            heritable.remove(SecurityAttributes.PASSWORD.name());
        }
        return heritable;
    }

    /** Names the object in a sentence. */
    public String title() {
        return kind == ObjectKind.SPACE ? "the space" : kind.noun() + " " + name;
    }

    @Override
    public String toString() {
        return attributes.entrySet().stream()
                .map(each -> " " + each.getKey() + "(" + Schema.shown(each.getKey(), each.getValue()) + ")")
                .collect(joining("", title(), ""));
    }
}
