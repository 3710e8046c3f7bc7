package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.QueueSession;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** The methods of a session that concern queues alone. */
interface QueueMethods extends QueueSession {
    JmsSession session();

    @Override
    default Queue createQueue(String name) throws JMSException {
        Temporaries owner = admit("createQueue").connection().temporaries();
        return (Queue) JmsDestination.at(Address.ofQueue(name), owner);
    }

    @Override
    default TemporaryQueue createTemporaryQueue() throws JMSException {
        Temporaries owner = admit("createTemporaryQueue").connection().temporaries();
        return new JmsTemporaryQueue(owner.create(), owner);
    }

    @Override
    default QueueSender createSender(@Nullable Queue queue) throws JMSException {
        return session().createProducer(queue);
    }

    @Override
    default QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createReceiver(queue, null);
    }

    @Override
    default QueueReceiver createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return session().createConsumer(queue, selector, false);
    }

    @Override
    default QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    default QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        return JmsBrowser.open(admit("createBrowser"), queue, selector);
    }

    private JmsSession admit(String method) throws JMSException {
        session().require(Domain.QUEUES, method);
        return session();
    }
}
