package io.qspace.se;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Administration;
import io.qspace.api.Administration.ObjectType;
import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdministrationTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private Queues queues;
    private Administration admin;

    @BeforeEach
    void connect(@TempDir Path directory) {
        try (var space = QueueSpaceClient.open("qspace:file:" + directory)) {
            queues = space.connect();
        }
        admin = queues.administration();
    }

    @AfterEach
    void close() {
        queues.close();
    }

    @Test
    void anApplicationReArmsADepthTrigger() {
        admin.define(ObjectType.PROCESS, "LOADER", Map.of());
        admin.define(ObjectType.QLOCAL, "WAKE", Map.of());
        admin.define(
                ObjectType.QLOCAL,
                "BATCH",
                Map.of("trigger", "yes", "TRIGTYPE", "DEPTH", "TRIGDPTH", "2", "INITQ", "WAKE", "PROCESS", "LOADER"));
        queues.open("WAKE");
        queues.enqueue("BATCH", Envelope.text("1"));
        queues.enqueue("BATCH", Envelope.text("2"));
        assertThat(queues.dequeue("WAKE", PATIENCE)).isPresent();
        assertThat(admin.inquire(ObjectType.QLOCAL, "BATCH"))
                .containsEntry("TRIGGER", "NO")
                .containsEntry("CURDEPTH", "2");

        admin.set(ObjectType.QLOCAL, "BATCH", Map.of("TRIGGER", "YES"));

        assertThat(queues.dequeue("WAKE", PATIENCE)).isPresent();
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeHasObjectsWhoseAttributesCanBeSet(ObjectType type) {
        String name = admin.names(type, "*").get(0);

        admin.set(type, name, Map.of("DESCR", "it's mine"));

        assertThat(admin.inquire(type, name)).containsEntry("DESCR", "it's mine");
    }

    @Test
    void aRefusedCallChangesNothing() {
        admin.define(ObjectType.QLOCAL, "a-queue", Map.of("MAXDEPTH", "1"));
        queues.enqueue("a-queue", Envelope.text("kept"));

        assertRefused(Reason.OBJECT_EXISTS, () -> admin.define(ObjectType.QLOCAL, "a-queue", Map.of()));
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> admin.set(ObjectType.QLOCAL, "a-queue", Map.of("MAXDEPTH", "2", "COLOUR", "red")));
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> admin.set(ObjectType.QLOCAL, "a-queue", Collections.singletonMap("DESCR", null)));
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> admin.set(ObjectType.QMGR, "", Map.of("connauth", "SYSTEM.DEFAULT.AUTHINFO.IDPWLDAP")));
        assertRefused(Reason.INVALID_NAME, () -> admin.set(ObjectType.QMGR, "OTHER", Map.of()));
        assertRefused(Reason.QUEUE_NOT_EMPTY, () -> admin.delete(ObjectType.QLOCAL, "a-queue"));
        assertRefused(Reason.UNKNOWN_OBJECT, () -> admin.inquire(ObjectType.TOPIC, "a-queue"));
        assertThat(admin.inquire(ObjectType.QLOCAL, "a-queue")).containsEntry("MAXDEPTH", "1");

        queues.dequeue("a-queue");
        admin.delete(ObjectType.QLOCAL, "a-queue");
        assertThat(admin.names(ObjectType.QLOCAL, "a*")).isEmpty();
        queues.close();
        assertRefused(Reason.CLOSED, () -> admin.names(ObjectType.QLOCAL, "*"));
    }
}
