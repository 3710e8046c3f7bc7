package io.qspace.internal.jms;

import jakarta.jms.Topic;
import javax.naming.Reference;

/** A topic, by its plain name or its URI. */
public sealed class JmsTopic extends JmsDestination implements Topic permits JmsTemporaryTopic {
    private static final long serialVersionUID = 1L;

    public JmsTopic(String name) {
        super(name);
    }

    @Override
    public String getTopicName() {
        return toString();
    }

    @Override
    public Reference getReference() {
        return References.to(Topic.class, References.TOPIC, toString());
    }
}
