package io.qspace.itests.container.security;

import static io.qspace.itests.container.Fixture.lookup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSSecurityException;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.OperateOnDeployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.as.arquillian.api.ServerSetup;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** The server's, an application's and an activation's credentials, on a space that has users. */
@ArquillianTest
@ServerSetup(ContainerCredential.class)
public class SignOnIT {
    @Deployment(name = "adapter", order = 1, testable = false)
    public static ResourceAdapterArchive adapter() throws IOException {
        Path script = Files.createTempFile("secure", ".mqsc");
        script.toFile().deleteOnExit();
        Files.writeString(script, """
                DEFINE QLOCAL(ORDERS)
                DEFINE QLOCAL(PAID)
                DEFINE USER('teller') PASSWORD('hunter2') GROUPS('apps')
                DEFINE USER('clerk') PASSWORD('hunter3') GROUPS('apps')
                SET AUTHREC OBJTYPE(QMGR) GROUP('apps') AUTHADD(CONNECT)
                SET AUTHREC PROFILE('*') OBJTYPE(QUEUE) PRINCIPAL('teller') AUTHADD(PUT)
                SET AUTHREC PROFILE(ORDERS) OBJTYPE(QUEUE) PRINCIPAL('clerk') AUTHADD(GET)
                """);
        return Archives.adapter("secured", Map.of("url", ContainerCredential.URL, "script", script.toString()));
    }

    @Deployment(name = "application", order = 2)
    public static WebArchive application() {
        return Archives.forTest(SignOnIT.class, "secured").addClass(Clerk.class);
    }

    @Test
    @OperateOnDeployment("application")
    void eachConnectionHasItsOwnUsersRights() {
        try (Queues teller = lookup(ContainerCredential.POOL, QueueSpace.class).connect();
                Queues owner =
                        lookup("java:/secured/QueueSpace", QueueSpace.class).connect()) {
            teller.enqueue("ORDERS", Envelope.text("10 EUR"));

            assertThat(owner.dequeue("PAID", Fixture.PATIENCE).orElseThrow())
                    .returns("10 EUR", Delivery::text)
                    .returns("teller", Delivery::sender);
            assertThatThrownBy(() -> teller.dequeue("PAID")).hasMessageContaining("User teller lacks GET on PAID");
        }
    }

    @Test
    @OperateOnDeployment("application")
    void aWrongPasswordIsRefusedThoughThePoolHoldsAConnectionOfItsUser() throws Exception {
        ConnectionFactory factory = lookup(Clerk.FACTORY, ConnectionFactory.class);
        UserTransaction transaction = lookup("java:jboss/UserTransaction", UserTransaction.class);
        factory.createConnection("teller", "hunter2").close();

        transaction.begin();
        try {
            assertThatThrownBy(() -> factory.createConnection("teller", "wrong"))
                    .isInstanceOf(JMSSecurityException.class)
                    .hasMessageContaining("does not know this user name and password");
        } finally {
            transaction.rollback();
        }
    }
}
