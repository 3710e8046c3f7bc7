package io.qspace.internal.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Events;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.net.TcpListener;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real monitor starts real programs. */
class TriggerMonitorTest {
    @TempDir
    Path home;

    private Shell shell;
    private Path space;
    private Path log;
    private Path record;
    private Path recorder;
    private Process monitor;

    @BeforeEach
    void writeProgram() throws IOException {
        shell = new Shell(home);
        space = home.resolve("QM1");
        log = home.resolve("log");
        record = Files.createFile(home.resolve("record"));
        recorder = script(
                "my recorder",
                "printf '%s\\n' \"$@\" \"$QSPACE_NAME $QSPACE_QUEUE $QSPACE_TRIGGER_DATA $QSPACE_USER_DATA\" >> '"
                        + record + "'");
    }

    @AfterEach
    void stopMonitor() throws InterruptedException {
        if (monitor != null) {
            List<ProcessHandle> programs = monitor.descendants().toList();
            monitor.destroyForcibly().waitFor();
            programs.forEach(ProcessHandle::destroyForcibly);
            programs.forEach(program -> program.onExit().join());
        }
    }

    private Path script(String name, String body) throws IOException {
        Path file = Files.writeString(home.resolve(name), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private void startMonitor(Object... options) throws IOException {
        startMonitorOn(space.toString(), options);
    }

    private void startMonitorOn(String target, Object... options) throws IOException {
        monitor = shell.apart(Stream.concat(Stream.of("trigger-monitor", target), Stream.of(options))
                        .toArray())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        eventually(() -> assertThat(log).content().contains("Watching"));
    }

    private static void triggered(Owner owner, String queue, String type, Object program, Object... more) {
        owner.define(
                ObjectKind.PROCESS,
                queue + ".P",
                Stream.concat(Stream.of("APPLICID", program), Stream.of(more)).toArray());
        owner.queue(
                queue,
                "TRIGGER",
                "YES",
                "TRIGTYPE",
                type,
                "INITQ",
                BuiltIns.INITIATION_QUEUE,
                "PROCESS",
                queue + ".P",
                "TRIGDATA",
                "data");
    }

    private void eventually(ThrowingRunnable check) {
        try {
            await().atMost(Duration.ofSeconds(90)).ignoreExceptions().untilAsserted(check);
        } catch (RuntimeException e) {
            throw new AssertionError("The monitor said: " + contentOf(log.toFile()), e);
        }
    }

    @Test
    void theProcessGetsTheTriggersFieldsAndNoShellSeesThem() throws IOException {
        try (Owner owner = new Owner(space)) {
            triggered(
                    owner,
                    "WORK",
                    "FIRST",
                    "'" + recorder + "' $(touch pwned)",
                    "ENVRDATA",
                    "; touch pwned &",
                    "USERDATA",
                    "`touch pwned`");
            startMonitor();

            owner.put("WORK", "job");

            eventually(
                    () -> assertThat(log).content().contains("process WORK.P for queue WORK, ended with exit code 0"));
            List<String> lines = Files.readAllLines(record);
            String mqtmc2 = lines.get(2);
            assertThat(lines)
                    .containsExactly("$(touch", "pwned)", mqtmc2, ";", "touch", "pwned", "QM1 WORK data `touch pwned`");
            assertThat(mqtmc2).hasSize(732).startsWith("TMC    2WORK ");
            assertThat(Stream.of(56, 104, 172, 428, 556, 684).map(offset -> mqtmc2.substring(offset, offset + 4)))
                    .containsExactly("WORK", "data", "'" + recorder.toString().substring(0, 3), "; to", "`tou", "QM1 ");
            assertThat(home.resolve("pwned")).doesNotExist();
            assertThat(owner.browse(BuiltIns.INITIATION_QUEUE)).isEmpty();
        }
    }

    @Test
    void aForgedMessageChoosesNothingAndWhatCannotStartIsADeadLetter() throws IOException {
        String evil = script("evil", "touch pwned").toString();
        try (Owner owner = new Owner(space)) {
            triggered(owner, "WORK", "FIRST", recorder);
            triggered(owner, "BROKEN", "FIRST", home.resolve("missing"));
            owner.queue("PLAIN", "PROCESS", "WORK.P");
            startMonitor();
            Envelope forged = Envelope.text("")
                    .property(Events.APPLICATION, evil)
                    .property(Events.USER_DATA, "forged")
                    .property(Events.EVENT, Events.THRESHOLD_HIGH)
                    .property(Events.COMMAND, evil);

            owner.put("BROKEN", "job");
            owner.put(BuiltIns.INITIATION_QUEUE, "not a trigger");
            owner.put(BuiltIns.INITIATION_QUEUE, forged.property(Events.QUEUE, "no such\u0007*"));
            owner.put(BuiltIns.INITIATION_QUEUE, forged.property(Events.QUEUE, "PLAIN"));
            owner.put(BuiltIns.THRESHOLD_EVENT_QUEUE, forged.property(Events.QUEUE, "WORK"));
            owner.put(BuiltIns.INITIATION_QUEUE, forged.property(Events.QUEUE, "WORK"));

            eventually(() -> assertThat(record).content().endsWith("QM1 WORK data \n"));
            eventually(() -> assertThat(owner.browse(BuiltIns.ERROR_QUEUE)).hasSize(5));
            List<Failure> failures = owner.browse(BuiltIns.ERROR_QUEUE).stream()
                    .map(dead -> dead.failure().orElseThrow())
                    .toList();
            assertThat(failures).map(Failure::reasonCode).containsOnly(265);
            assertThat(failures).anyMatch(failure -> failure.cause().contains("Cannot start process BROKEN.P"));
            assertThat(home.resolve("pwned")).doesNotExist();
        }
    }

    @Test
    void aThresholdsCommandRunsEvenIfTheSpaceIsStopped() throws IOException {
        shell.pipe(
                        "qspc QM1 40000 100 1 1 1 1 E n 16\nqopen QM1\nqcr Q fifo none 0 0 2m 0m \"'" + recorder
                                + "' -s full\"",
                        "qmadmin",
                        home)
                .expect(0);
        startMonitor("-q", BuiltIns.THRESHOLD_EVENT_QUEUE);

        shell.pipe("a\nb\nc", "put", space, "Q").expect(0);

        eventually(() -> assertThat(Files.readAllLines(record)).containsExactly("-s", "full", "QM1 Q  "));
    }

    @Test
    void programsReachTheSpaceAsItStopsAndStarts() throws IOException {
        String get = shell.apart("get", "--all").command().stream()
                .map(word -> "'" + word + "'")
                .collect(joining(" "));
        try (Owner owner = new Owner(space)) {
            triggered(
                    owner, "WORK", "FIRST", script("worker", "exec " + get + " \"$QSPACE_QUEUE\" >> '" + record + "'"));
            owner.put("WORK", "waiting");
        }

        startMonitor();
        eventually(() -> assertThat(log).content().contains("which is stopped", "exit code 0"));
        try (Owner owner = new Owner(space)) {
            owner.put("WORK", "while running");
            eventually(() -> assertThat(owner.depth("WORK")).isZero());
            assertThat(log).content().contains("which is running");
        }
        shell.pipe("stopped again", "put", space, "WORK").expect(0);

        eventually(() ->
                assertThat(Files.readAllLines(record)).containsExactly("waiting", "while running", "stopped again"));
    }

    @Test
    void aRemoteMonitorStartsAProgramOnceAndWaitsForAServerThatRestarts() throws IOException {
        try (FaultyProxy proxy = FaultyProxy.to(0)) {
            String url = "qspace://" + proxy.endpoint();
            try (Owner owner = new Owner(space);
                    TcpListener server = owner.listen()) {
                proxy.redirect(server.endpoint().port());
                Path program = script("remote", "echo \"$QSPACE $QSPACE_QUEUE\" >> record");
                triggered(owner, "WORK", "FIRST", program);
                triggered(owner, "LATER", "FIRST", program);
                startMonitorOn(url);

                owner.put("WORK", "job");

                awaitOnlyPrograms(owner, url + " WORK");
                // Its job still waits, and would fire again after the restart.
                owner.queue("WORK", "TRIGGER", "NO");
                // The server's port may be anyone's once it is free.
                proxy.refuse();
            }
            eventually(() -> assertThat(log).content().contains("Waiting for the space"));

            try (Owner owner = new Owner(space);
                    TcpListener server = owner.listen()) {
                owner.put("LATER", "came while the monitor was away");
                proxy.redirect(server.endpoint().port());
                proxy.heal();

                awaitOnlyPrograms(owner, url + " WORK", url + " LATER");
                proxy.refuse();
            }
        }
    }

    /** Returns once programs have written these lines, no other has started, and no trigger is left. */
    private void awaitOnlyPrograms(Owner owner, String... lines) {
        eventually(() -> {
            assertThat(owner.depth(BuiltIns.INITIATION_QUEUE)).isZero();
            assertThat(Files.readAllLines(record)).containsExactly(lines);
            assertThat(Files.readAllLines(log))
                    .filteredOn(line -> line.contains("Started"))
                    .hasSameSizeAs(lines);
        });
    }

    @Test
    void everyMessageStartsAProgramButOnlySoManyAtOnce() throws IOException {
        try (Owner owner = new Owner(space)) {
            triggered(owner, "WORK", "EVERY", script("slow", "echo start >> record; sleep 0.3; echo end >> record"));
            startMonitor("--max-running", 1);

            owner.put("WORK", "a", "b", "c");

            eventually(() -> assertThat(record).content().isEqualTo("start\nend\n".repeat(3)));
        }
    }

    @Test
    void aMistypedSpaceOrQueueIsAnErrorAndIsNotWaitedFor() {
        shell.run("trigger-monitor", space).expect(1);
        shell.run("create", space).expect(0);

        assertThat(shell.run("trigger-monitor", space, "-q", "TYPO").errors()).contains("TYPO");
    }
}
