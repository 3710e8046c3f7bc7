package io.qspace.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.harness.Build;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The packaged program finds the traps in each server as it is shipped. No server is started. */
class DoctorIT {
    @Test
    void wildFlyHasTheDefaultNodeIdentifier() throws Exception {
        assertThat(examine("wildfly.home", "standalone/configuration/standalone.xml"))
                .contains("PROBLEM    WildFly has the default node identifier", "1 problem,");
    }

    /** Its template for other instances has recovery on, which must not be taken for the server's own setting. */
    @Test
    void payaraHasRecoveryOff() throws Exception {
        assertThat(examine("payara.home", "glassfish/domains/domain1/config/domain.xml"))
                .contains("PROBLEM    Payara's recovery is off", "4 problems,");
    }

    private static String examine(String homeProperty, String file) throws IOException, InterruptedException {
        String config = Path.of(System.getProperty(homeProperty), file).toString();
        Process doctor = new ProcessBuilder(
                        Build.jdkTool("java"), "-jar", Build.PROGRAM.toString(), "doctor", "--server", config)
                .redirectErrorStream(true)
                .start();
        String output = new String(doctor.getInputStream().readAllBytes(), UTF_8);
        assertThat(doctor.waitFor()).as(output).isOne();
        return output;
    }
}
