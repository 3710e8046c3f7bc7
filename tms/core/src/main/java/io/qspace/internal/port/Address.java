package io.qspace.internal.port;

/**
 * Where a message goes: {@code QUEUE}, {@code queue://SPACE/QUEUE} or {@code topic://TOPIC}. No name is checked here.
 *
 * @param space empty for the space that is asked, and for a topic
 */
public record Address(boolean isTopic, String space, String name) {
    public static final String QUEUE_SCHEME = "queue://";
    public static final String TOPIC_SCHEME = "topic://";

    public static Address ofQueue(String space, String name) {
        return new Address(false, space, name);
    }

    public static Address ofTopic(String name) {
        return new Address(true, "", name);
    }

    /** What has neither form of URI is taken for a queue's plain name. */
    public static Address parse(String text) {
        if (text.startsWith(TOPIC_SCHEME)) {
            return ofTopic(text.substring(TOPIC_SCHEME.length()));
        }
        int slash = text.startsWith(QUEUE_SCHEME) ? text.indexOf('/', QUEUE_SCHEME.length()) : -1;
        return slash < 0
                ? ofQueue("", text)
                : ofQueue(text.substring(QUEUE_SCHEME.length(), slash), text.substring(slash + 1));
    }

    public String uri() {
        return isTopic ? TOPIC_SCHEME + name : QUEUE_SCHEME + space + "/" + name;
    }

    /** Returns the shortest form. */
    @Override
    public String toString() {
        return isTopic || !space.isEmpty() ? uri() : name;
    }
}
