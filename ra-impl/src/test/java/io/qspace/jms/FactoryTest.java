package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import javax.naming.ConfigurationException;
import javax.naming.Reference;
import javax.naming.Referenceable;
import javax.naming.StringRefAddr;
import javax.naming.spi.NamingManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FactoryTest extends SpaceFixture {
    @Test
    void aBadUrlIsRefusedAtOnce() {
        assertThatThrownBy(() -> new QSpaceConnectionFactory(url + "?colour=red"))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining("option 'colour' is unknown");
        assertThrows(JMSRuntimeException.class, () -> new QSpaceConnectionFactory(null).close());
    }

    @Test
    void theSpaceIsOpenFromTheFirstConnectionUntilTheFactoryCloses(@TempDir Path parent) {
        Path fresh = parent.resolve("fresh");
        String freshUrl = "qspace:file:" + fresh + "?autoCreate=true";
        try (var first = new QSpaceConnectionFactory(freshUrl)) {
            assertThat(fresh).doesNotExist();
            try (JMSContext context = first.createContext("user", "password")) {
                context.createProducer()
                        .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                        .send(orders, "a")
                        .send(orders, "b");
            }
            assertThat(takeOne(first)).isEqualTo("a");
        }
        try (var second = new QSpaceConnectionFactory(freshUrl)) {
            assertThat(takeOne(second)).isNull();
        }
    }

    @Test
    void aMissingSpaceThatMustExistIsAnErrorWithItsReason(@TempDir Path empty) {
        try (var strict = new QSpaceConnectionFactory("qspace:file:" + empty + "?mustExist=true")) {
            assertThatThrownBy(strict::createConnection).hasFieldOrPropertyWithValue("errorCode", "UNKNOWN_SPACE");
        }
    }

    @Test
    void connectionsOutliveTheirFactory() throws JMSException {
        factory.close();

        assertThrows(IllegalStateException.class, factory::createConnection);
        session = connection.createSession();
        send("a");
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void aFactoryAndDestinationsSurviveSerialization() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(factory);
            out.writeObject(orders);
            out.writeObject(news);
        }
        send("a");

        try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
                var copy = (QSpaceConnectionFactory) in.readObject()) {
            assertThat(in.readObject()).isEqualTo(orders);
            assertThat(in.readObject()).isEqualTo(news);
            assertThat(takeOne(copy)).isEqualTo("a");
        }
    }

    @Test
    void aFactoryAndDestinationsComeBackFromTheirJndiReferences() throws Exception {
        send("a");

        assertThat(lookUp(((Referenceable) orders).getReference())).isEqualTo(orders);
        assertThat(lookUp(((Referenceable) news).getReference())).isEqualTo(news);
        try (var copy = (QSpaceConnectionFactory) lookUp(factory.getReference())) {
            assertThat(takeOne(copy)).isEqualTo("a");
        }
        assertThrows(
                ConfigurationException.class,
                () -> lookUp(reference("url", "tcp://localhost")),
                () -> lookUp(reference("colour", "red")));
    }

    @Test
    void aClientIdIsSetOnceAndHeldByOneConnection() throws JMSException {
        try (var named = new QSpaceConnectionFactory(url + "?clientId=teller");
                Connection rival = factory.createConnection()) {
            try (Connection holder = named.createConnection()) {
                assertThat(holder.getClientID()).isEqualTo("teller");
                assertThrows(
                        IllegalStateException.class,
                        () -> holder.setClientID("x"),
                        () -> connection.setClientID("late"));
                assertThrows(
                        InvalidClientIDException.class,
                        named::createConnection,
                        () -> rival.setClientID("teller"),
                        () -> rival.setClientID(""));
            }
            rival.setClientID("teller");
            assertThat(rival.getClientID()).isEqualTo("teller");
        }
    }

    @Test
    void metadataNamesTheSpecificationAndTheProvider() throws JMSException {
        ConnectionMetaData metaData = connection.getMetaData();

        assertThat(metaData.getJMSVersion()).isEqualTo("3.1");
        assertThat(metaData.getJMSProviderName()).isEqualTo("QSpace");
        assertThat(metaData.getProviderVersion())
                .startsWith(metaData.getProviderMajorVersion() + "." + metaData.getProviderMinorVersion());
    }

    private String takeOne(ConnectionFactory from) {
        try (JMSContext context = from.createContext()) {
            return context.createConsumer(orders).receiveBodyNoWait(String.class);
        }
    }

    private static Reference reference(String address, String text) {
        return new Reference("any", new StringRefAddr(address, text), QSpaceObjectFactory.class.getName(), null);
    }

    @SuppressWarnings("BanJNDI") // The reference is the test's own.
    private static Object lookUp(Reference reference) throws Exception {
        return NamingManager.getObjectInstance(reference, null, null, null);
    }
}
