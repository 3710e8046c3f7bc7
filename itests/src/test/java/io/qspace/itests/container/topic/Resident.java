package io.qspace.itests.container.topic;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Definitions.TOPIC),
            @ActivationConfigProperty(propertyName = "connectionFactoryLookup", propertyValue = Definitions.FACTORY),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "resident")
        })
public class Resident extends Noting implements MessageListener {}
