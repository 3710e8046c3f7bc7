package io.qspace.itests.benchmark.app;

import jakarta.ejb.Singleton;
import jakarta.jms.JMSDestinationDefinition;

/** Deployed only where QSpace is the provider. The built-in broker's queues are in its set-up script. */
@Singleton
@JMSDestinationDefinition(
        name = Driver.REQUESTS,
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceQueue",
        properties = "name=REQUESTS")
@JMSDestinationDefinition(
        name = Driver.REPLIES,
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceQueue",
        properties = "name=REPLIES")
public class QSpaceQueues {}
