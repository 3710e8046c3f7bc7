package io.qspace.itests.container.topic;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(
                    propertyName = "destination",
                    propertyValue = "topic://" + Definitions.TOPIC_NAME),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable"),
            @ActivationConfigProperty(propertyName = "clientId", propertyValue = "archive"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "visitor"),
            @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "keep")
        })
public class Visitor extends Noting implements MessageListener {}
