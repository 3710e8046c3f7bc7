package io.qspace.itests.benchmark.app;

import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Inserts a row and replies, in one transaction, with whichever provider is the server's default. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Driver.REQUESTS),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Queue"),
            @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "8")
        })
public class Booker implements MessageListener {
    @Resource
    private ConnectionFactory factory;

    @Resource(lookup = Driver.REPLIES)
    private Queue replies;

    @Resource(lookup = "java:/jdbc/Bank")
    private DataSource database;

    @Override
    public void onMessage(Message request) {
        try (JMSContext jms = factory.createContext();
                var connection = database.getConnection();
                var insert = connection.prepareStatement("insert into booked values (?)")) {
            byte[] body = request.getBody(byte[].class);
            insert.setInt(1, ByteBuffer.wrap(body).getInt());
            insert.executeUpdate();
            jms.createProducer().send(replies, body);
        } catch (JMSException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
