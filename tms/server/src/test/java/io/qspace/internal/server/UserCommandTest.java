package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserCommandTest {
    private Shell shell;
    private Path space;

    @BeforeEach
    void create(@TempDir Path home) {
        shell = new Shell(home);
        space = home.resolve("bank");
        shell.run("create", space).expect(0);
    }

    @Test
    void usersAreAddedChangedListedAndRemoved() {
        shell.pipe("first\n", "user", space, "add", "teller", "--groups", "apps,day")
                .expect(0);
        shell.pipe("DEFINE USER('app')", "mqsc", space).expect(0);
        assertThat(shell.run("user", space).expect(0).lines())
                .containsExactly("app  no password", "teller  groups apps,day", "2 users");

        shell.run("user", space, "groups", "teller", "--groups", "").expect(0);
        shell.run("user", space, "remove", "app").expect(0);
        assertThat(shell.run("user", space).expect(0).lines()).containsExactly("teller", "1 user");
        shell.pipe("", "user", space, "add", "ops").expect(2);
        shell.run("user", space, "remove", "ops").expect(1);
    }

    @Test
    void aLostPasswordIsSetAgainOnTheStoppedSpace() {
        shell.pipe("lost\n", "user", space, "add", "ops", "--groups", "mqm").expect(0);
        shell.pipe("ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) CHCKLOCL(REQUIRED)", "mqsc", space)
                .expect(0);
        assertThat(shell.run("user", space).errors()).contains("CHCKLOCL(REQUIRED)");

        shell.pipe("new one\r\n", "user", space, "password", "ops", "--stopped").expect(0);

        shell.export("QSPACE_USER", "ops");
        shell.export("QSPACE_PASSWORD", "new one");
        shell.run("user", space).expect(0);
        shell.pipe("qopen bank\nqinfo\n", "qmadmin", space.getParent()).expect(0);
    }
}
