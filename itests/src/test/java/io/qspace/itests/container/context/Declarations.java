package io.qspace.itests.container.context;

import jakarta.ejb.Stateless;
import jakarta.jms.JMSDestinationDefinition;

@Stateless
@JMSDestinationDefinition(
        name = "java:app/jms/Inbox",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        properties = "name=CONTEXT.INBOX")
public class Declarations {}
