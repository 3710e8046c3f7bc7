package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** DoctorIT shows it the real servers' files. */
class DoctorTest {
    private static final String NODE = "<core-environment node-identifier='${jboss.tx.node.id:1}'/>";

    @TempDir
    Path temp;

    private Path space;

    @BeforeEach
    void layOutAServer() throws IOException {
        space = Files.createDirectories(temp.resolve("standalone/data/qspace"));
        Files.createDirectories(temp.resolve("standalone/configuration"));
    }

    @Test
    void theNodeIdentifierMayComeFromTheCommandLineOrTheStartScript() throws IOException {
        wildFly(NODE);
        assertThat(doctor(space).expect(1)).contains("PROBLEM    WildFly has the default node identifier");
        assertThat(doctor(space, "-Djboss.tx.node.id=east").output())
                .contains("OK         WildFly's node identifier is east");

        Files.writeString(
                Files.createDirectory(temp.resolve("bin")).resolve("standalone.conf"),
                "JAVA_OPTS=\"$JAVA_OPTS -Djboss.tx.node.id=west\"\n# -Djboss.tx.node.id=1\n");
        assertThat(doctor(space).output()).contains("node identifier is west");

        wildFly("<core-environment node-identifier='${env.NODE}'/>");
        assertThat(doctor(space).output()).contains("UNCHECKED  WildFly's node identifier is ${env.NODE}");
    }

    @Test
    void eachWayToTurnWildFlysRecoveryOffIsAProblem() throws IOException {
        wildFly("""
                <system-properties><property name='com.arjuna.ats.jta.xaAssumeRecoveryComplete' value='true'/></system-properties>
                <xa-datasource jndi-name='java:/Off'><recovery no-recovery='true'/></xa-datasource>
                <xa-datasource jndi-name='java:/On'/>
                <connection-definition class-name='io.qspace.ra.JmsManagedConnectionFactory' jndi-name='java:/Bare'/>
                <connection-definition class-name='io.qspace.ra.JmsManagedConnectionFactory' jndi-name='java:/Good'>
                  <recovery><recover-credential/></recovery>
                </connection-definition>
                """);

        assertThat(doctor(space).expect(1))
                .contains("xaAssumeRecoveryComplete", "off for java:/Off", "off for java:/Bare")
                .doesNotContain("java:/On", "java:/Good");
    }

    @Test
    void aPayaraAsItsScriptLeavesItIsSoundUntilItsPoolIsDisabled() throws IOException {
        String domain = """
                <domain><resources>
                  <connector-connection-pool resource-adapter-name='qspace' name='p' transaction-support='XATransaction'/>
                  <connector-resource pool-name='p' jndi-name='qspace/QueueSpace'/></resources>
                  <resource-ref ref='qspace/QueueSpace'/>
                  <configs><config name='server-config'>
                    <transaction-service automatic-recovery='true'>
                      <property name='pending-txn-cleanup-interval' value='3'/><property name='xa-servername' value='west'/>
                    </transaction-service>
                    <jvm-options>-Dfish.payara.jts.RecoveryResynchTimeout=0</jvm-options>
                </config></configs></domain>
                """;
        Path file = Files.writeString(temp.resolve("domain.xml"), domain);
        assertThat(doctor("--server", file).expect(0)).contains("node identifier is west");

        Files.writeString(file, domain.replace("<resource-ref ", "<resource-ref enabled='false' "));
        assertThat(doctor("--server", file).expect(1)).contains("no enabled XA pool", "1 problem");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDiskThatCannotHoldTheSpaceAgainIsAProblem() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(space.resolve("large").toFile(), "rw")) {
            sparse.setLength(2 * Files.getFileStore(space).getUsableSpace());
        }

        assertThat(doctor(space).expect(1)).contains("PROBLEM    The disk of " + space);
    }

    @Test
    void aPostgresAsShippedRefusesTwoPhaseCommits() throws IOException {
        String url;
        try (EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setPGStartupWait(Duration.ofMinutes(1))
                .start()) {
            url = "jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres?user=postgres&password=secret";
            wildFly("""
                    <xa-datasource pool-name='Bank'><driver>postgresql</driver><security user-name='postgres'/>
                      <xa-datasource-property name='ServerName'>127.0.0.1</xa-datasource-property>
                      <xa-datasource-property name='PortNumber'>${port}</xa-datasource-property>
                    </xa-datasource>
                    """);

            assertThat(doctor("--jdbc", url).expect(1))
                    .contains("has max_prepared_transactions = 0")
                    .doesNotContain("secret");
            assertThat(doctor(space, "-Dport=" + postgres.getPort()).output())
                    .contains("PROBLEM    Data source Bank has max_prepared");
            assertThat(doctor(space).output()).contains("UNCHECKED  Data source Bank is at");
        }
        assertThat(doctor("--jdbc", "jdbc:other:x").expect(0)).contains("has no URL of PostgreSQL's");
    }

    @Test
    void whatItCannotReadIsRefusedByName() throws IOException {
        Path file = Files.writeString(temp.resolve("notes.xml"), "<notes/>");
        assertThat(doctor("--server", file).errors()).contains(file + " is neither");
        Files.writeString(file, "notes");
        assertThat(doctor("--server", file).errors()).contains(file + " cannot be read as XML");
        assertThat(doctor(temp.resolve("missing")).expect(1)).contains("is no directory");
        doctor().expect(2);
    }

    private void wildFly(String content) throws IOException {
        Files.writeString(temp.resolve("standalone/configuration/standalone.xml"), "<server>" + content + "</server>");
    }

    private Shell.Result doctor(Object... arguments) {
        return new Shell(temp)
                .run(Stream.concat(Stream.of("doctor"), Stream.of(arguments)).toArray());
    }
}
