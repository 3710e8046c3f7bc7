package io.qspace.itests.container.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.jboss.as.arquillian.api.ServerSetupTask;
import org.jboss.as.arquillian.container.ManagementClient;
import org.jboss.as.controller.client.helpers.Operations;
import org.jboss.dmr.ModelNode;

/** Gives the server a pool that Elytron signs on. It runs before the adapter is deployed. */
public final class ContainerCredential implements ServerSetupTask {
    static final String URL = "qspace:file:${jboss.server.data.dir}/secured";
    static final String POOL = "java:/secured/Managed";

    @Override
    public void setup(ManagementClient server, String container) throws IOException {
        String adapter = "subsystem/resource-adapters/resource-adapter/managed";
        add(server, "subsystem/elytron/authentication-configuration/teller", """
                {"authentication-name": "teller", "credential-reference": {"clear-text": "hunter2"}}""");
        add(server, "subsystem/elytron/authentication-context/teller", """
                {"match-rules": [{"authentication-configuration": "teller"}]}""");
        add(server, adapter, """
                {"archive": "secured.rar", "transaction-support": "XATransaction"}""");
        add(server, adapter + "/config-properties/url", "{\"value\": \"" + URL + "\"}");
        add(server, adapter + "/connection-definitions/managed", """
                {"class-name": "io.qspace.ra.NativeManagedConnectionFactory", "jndi-name": "%s",
                 "authentication-context": "teller", "recovery-authentication-context": "teller"}""".formatted(POOL));
    }

    /** Removing these would need a reload of the shared server, and without their archive they do nothing. */
    @Override
    public void tearDown(ManagementClient server, String container) {}

    private static void add(ManagementClient server, String path, String attributes) throws IOException {
        ModelNode operation = ModelNode.fromJSONString(attributes);
        operation.get("operation").set("add");
        operation.get("address").set(Operations.createAddress(path.split("/", -1)));
        ModelNode result = server.getControllerClient().execute(operation);
        assertThat(Operations.isSuccessfulOutcome(result)).as(result.toString()).isTrue();
    }
}
