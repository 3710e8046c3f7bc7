package io.qspace.ra;

import io.qspace.internal.jms.Address;
import io.qspace.internal.ra.Adapter;
import io.qspace.internal.ra.AdministeredDestination;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;

/** A topic as an administered object, whose one property is {@code name}. */
public final class QSpaceTopic extends AdministeredDestination implements Topic {
    private static final long serialVersionUID = 1L;

    @Override
    public String getTopicName() throws JMSException {
        return requireName();
    }

    /** A topic needs no definition in the space. */
    @Override
    protected void deploy(Adapter adapter) throws JMSException {
        Address.ofTopic(requireName());
    }
}
