package io.qspace.internal.port;

import io.qspace.internal.port.Command.OnQueue;

/**
 * The commands by which a session holds a subscription. They answer with its queue, which is read like any other. {@link
 * ObjectCommand.Delete} ends a durable subscription, and is refused with {@code QUEUE_IN_USE} while a session holds it or
 * has dequeued from it without committing.
 *
 * <p>A topic is any text and needs no definition. In a subscription, a level between slashes that is {@code +} stands for
 * any one level, and {@code #} for any number. A temporary topic has the name of a temporary queue and exists while that
 * does, which cannot be deleted while the topic has subscriptions.
 */
public interface TopicCommand {
    /**
     * Makes or joins a subscription, which this session then holds until it leaves or is reset. One that is not durable
     * ends when no session holds it.
     *
     * <p>A subscription of this name that has another topic, selector or {@code notFrom} is replaced, and its messages go.
     * The call is refused with {@code QUEUE_IN_USE} if that one is held, or if an unshared one is; and with {@code
     * OBJECT_EXISTS} if the name is that of one that differs in being shared or durable.
     *
     * @param name unique in the space; empty for a subscription that no other session can join
     * @param selector empty for none
     * @param notFrom the origin whose publications it does not get; empty for none
     */
    record Subscribe(String topic, String name, String selector, boolean durable, boolean shared, String notFrom)
            implements OnQueue {}

    /** Undoes one {@link Subscribe} of this session's, given the name of the queue that it answered with. */
    record Leave(String queue) implements OnQueue {}
}
