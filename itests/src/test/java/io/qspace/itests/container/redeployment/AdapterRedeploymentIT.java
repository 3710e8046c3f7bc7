package io.qspace.itests.container.redeployment;

import static io.qspace.itests.container.Fixture.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Reason;
import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import io.qspace.itests.harness.BankClient;
import io.qspace.itests.harness.Build;
import io.qspace.se.QueueSpaceClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.as.arquillian.container.ManagementClient;
import org.jboss.as.controller.client.helpers.Operations;
import org.jboss.dmr.ModelNode;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The example bank's messages outlive the adapter. */
@ArquillianTest
public class AdapterRedeploymentIT {
    @Deployment(name = "bank", managed = false, testable = false)
    public static WebArchive bank() {
        return ShrinkWrap.createFromZipFile(WebArchive.class, Build.BANK.toFile());
    }

    @ArquillianResource
    private Deployer deployer;

    @ArquillianResource
    private ManagementClient server;

    @AfterEach
    void undeployTheBank() {
        deployer.undeploy("bank");
    }

    @Test
    void theDirectoryIsFreeOnlyWhileTheAdapterIsAwayAndItsMessagesAreKept() throws Exception {
        deployer.deploy("bank");
        List<Transfer> transfers = submit("away");
        String url = "qspace:file:" + spaceDirectory() + "?mustExist=true";
        assertThatThrownBy(() -> QueueSpaceClient.open(url))
                .hasFieldOrPropertyWithValue("reason", Reason.SPACE_IN_USE)
                .hasMessageContaining(spaceDirectory().toString());
        deployer.undeploy("bank");

        undeployAdapter();
        try (var space = QueueSpaceClient.open(url);
                var queues = space.connect()) {
            assertThat(queues.depth("TRANSFER") + queues.depth("ANSWERS")).isEqualTo(transfers.size());
        } finally {
            manageAdapter("deploy");
        }

        deployer.deploy("bank");
        assertEachIsAnswered(transfers);
    }

    @Test
    void aRunningApplicationComesBackWithTheAdapter() throws Exception {
        deployer.deploy("bank");
        List<Transfer> transfers = submit("running");

        manageAdapter("redeploy");

        assertEachIsAnswered(transfers);
        assertEachIsAnswered(submit("later"));
    }

    private List<Transfer> submit(String prefix) throws Exception {
        BankClient bank = new BankClient(server.getWebUri());
        List<Transfer> transfers = IntStream.range(0, 20)
                .mapToObj(i -> new Transfer(prefix + i, "nobody", "no one", 1))
                .toList();
        for (Transfer transfer : transfers) {
            bank.submit(transfer);
        }
        return transfers;
    }

    private void assertEachIsAnswered(List<Transfer> transfers) {
        BankClient bank = new BankClient(server.getWebUri());
        for (Transfer transfer : transfers) {
            assertThat(eventually().until(() -> bank.collect(transfer), Optional::isPresent))
                    .contains(Status.REJECTED);
        }
    }

    private void manageAdapter(String operation) throws IOException {
        execute(Operations.createOperation(operation, adapter()));
    }

    /** WildFly complains, as every deployment needs the default JMS factory, even the JDBC driver's. So insist. */
    private void undeployAdapter() throws IOException {
        ModelNode undeploy = Operations.createOperation("undeploy", adapter());
        undeploy.get("operation-headers", "rollback-on-runtime-failure").set(false);
        server.getControllerClient().execute(undeploy);
        assertThat(execute(Operations.createReadAttributeOperation(adapter(), "status"))
                        .asString())
                .isEqualTo("STOPPED");
    }

    private static ModelNode adapter() {
        return Operations.createAddress("deployment", "qspace.rar");
    }

    private Path spaceDirectory() throws IOException {
        ModelNode environment = Operations.createAddress("core-service", "server-environment");
        return Path.of(
                execute(Operations.createReadAttributeOperation(environment, "data-dir"))
                        .asString(),
                "qspace");
    }

    private ModelNode execute(ModelNode operation) throws IOException {
        ModelNode outcome = server.getControllerClient().execute(operation);
        assertThat(Operations.isSuccessfulOutcome(outcome)).as("%s", outcome).isTrue();
        return Operations.readResult(outcome);
    }
}
