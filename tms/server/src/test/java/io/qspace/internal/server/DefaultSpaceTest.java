package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefaultSpaceTest {
    @TempDir
    Path home;

    private Shell shell;

    @BeforeEach
    void logIn() {
        shell = new Shell(home);
    }

    @Test
    void withNoDefaultACommandSaysHowToChooseOne() {
        Shell.Result result = shell.run("tx");

        result.expect(2);
        assertThat(result.errors()).contains("set QSPACE, or run qspace default SPACE");
    }

    @Test
    void theArgumentOutranksTheVariableWhichOutranksTheChoice() {
        shell.run("create", home.resolve("chosen"), "--default").expect(0);
        shell.run("create", home.resolve("exported")).expect(0);
        assertThat(shell.run("resume").expect(0)).contains("Space chosen");

        shell.export("QSPACE", home.resolve("exported"));

        assertThat(shell.run("resume").expect(0)).contains("Space exported");
        assertThat(shell.run("resume", home.resolve("chosen")).expect(0)).contains("Space chosen");
    }

    @Test
    void onlyASpaceThatExistsCanBeChosenAndTheChoiceCanBeCleared() {
        Path space = home.resolve("my space");
        shell.run("create", space).expect(0);
        shell.run("default", space).expect(0);

        shell.run("default", home.resolve("typo")).expect(1);
        assertThat(shell.run("default").expect(0).strip()).isEqualTo(space.toString());

        shell.run("default", "--clear").expect(0);
        shell.run("default").expect(1);
    }
}
