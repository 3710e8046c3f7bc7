package io.qspace.itests.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import org.jboss.arquillian.container.spi.event.SetupContainer;
import org.jboss.arquillian.container.spi.event.container.AfterStop;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;

/** Gives Arquillian a fresh PostgreSQL and a fresh WildFly to manage, once for all of its tests. */
public final class ArquillianServers implements LoadableExtension {
    private Postgres postgres;

    @Override
    public void register(ExtensionBuilder builder) {
        builder.observer(ArquillianServers.class);
    }

    /** Runs ahead of Arquillian's own observer, which reads the configuration. */
    public void install(@Observes(precedence = 1) SetupContainer event) throws IOException, InterruptedException {
        Path run = Build.freshRun("arquillian");
        postgres = Postgres.start(run);
        postgres.execute("create table notes (note text not null)");
        WildFly wildFly = WildFly.install(run, postgres.url());
        String javaOptions =
                wildFly.javaOptions().stream().map(option -> '"' + option + '"').collect(joining(" "));
        event.getContainer()
                .getContainerConfiguration()
                .overrideProperty("jbossHome", Build.wildFlyHome().toString())
                .overrideProperty("javaVmArguments", javaOptions)
                .overrideProperty("managementAddress", Loopback.HOST)
                .overrideProperty("managementPort", String.valueOf(wildFly.managementPort()));
    }

    public void stopDatabase(@Observes AfterStop event) throws IOException {
        postgres.close();
    }
}
