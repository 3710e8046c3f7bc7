package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.TemporaryTopic;
import org.jspecify.annotations.Nullable;

/** The name of a temporary topic, and the connection through which it was obtained. */
final class JmsTemporaryTopic extends JmsTopic implements TemporaryTopic {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Temporaries owner;

    JmsTemporaryTopic(String name, @Nullable Temporaries owner) {
        super(name);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        Temporaries.delete(owner, address());
    }
}
