package io.qspace.itests.container.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import io.qspace.itests.container.redeployment.Steady;
import io.qspace.itests.harness.Build;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.as.arquillian.container.ManagementClient;
import org.jboss.as.controller.client.helpers.Operations;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A tool, in another process, works on the space inside WildFly. */
@ArquillianTest
public class ToolIT {
    @Deployment(testable = false)
    public static WebArchive echo() {
        return Archives.withBean("echo", Steady.class);
    }

    @ArquillianResource
    private ManagementClient server;

    @Test
    void aToolGivenTheDirectoryCallsAServiceInTheServer() throws IOException {
        try (var space = Attach.open(spaceUrl());
                var session = space.openSession();
                var replies = session.openReader("TOOL.REPLIES", Match.any())) {
            session.put("STEADY", Envelope.text("hello").replyTo("TOOL.REPLIES"), Scope.AUTO_COMMIT);

            assertThat(replies.get(Scope.AUTO_COMMIT, Fixture.PATIENCE).map(Delivery::text))
                    .contains("hello");
        }
    }

    @Test
    void theProgramPutsBrowsesAndGetsInTheServersSpace() throws Exception {
        String space = spaceUrl().toString();

        // A stopped space would refuse these, and has no service to answer them.
        qspace("Zürich\n", "put", space, "STEADY", "--non-persistent", "--reply-to", "PROGRAM.REPLIES");
        qspace("one\ntwo\n", "put", space, "PROGRAM.KEPT", "--non-persistent");

        assertThat(qspace("", "get", space, "PROGRAM.REPLIES", "--wait", "" + Fixture.PATIENCE.toSeconds()))
                .isEqualTo("Zürich\n");
        assertThat(qspace("", "get", directory(), "PROGRAM.KEPT")).isEqualTo("one\n");
        assertThat(qspace("", "browse", directory(), "PROGRAM.KEPT")).isEqualTo("two\n");
    }

    @Test
    void theAdapterPutsNoNettyInAnApplicationsWay() {
        var adapter = ShrinkWrap.createFromZipFile(ResourceAdapterArchive.class, Build.RAR.toFile());

        assertThat(adapter.getAsType(JavaArchive.class, path -> path.get().endsWith(".jar")))
                .flatMap(jar -> jar.getContent().keySet())
                .map(path -> path.get())
                .contains("/io/qspace/internal/net/Attach.class")
                .noneMatch(path -> path.startsWith("/io/netty"));
    }

    private static String qspace(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Build.jdkTool("java"), "-jar", Build.PROGRAM.toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).start();
        try (var stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(errors).isZero();
        return output;
    }

    private SpaceUrl spaceUrl() throws IOException {
        return SpaceUrl.parse("qspace:file:" + directory() + "?mustExist=true&autoCreate=true");
    }

    private String directory() throws IOException {
        var read = Operations.createReadAttributeOperation(
                Operations.createAddress("core-service", "server-environment"), "data-dir");
        String data = Operations.readResult(server.getControllerClient().execute(read))
                .asString();
        return data + "/qspace";
    }
}
