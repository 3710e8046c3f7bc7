package io.qspace.internal.store;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage is reported with its place, is never delivered or skipped in silence, and can be salvaged around. */
class DamageTest {
    private static final String FIRST = "0000000001.log";
    private static final String SECOND = "0000000002.log";
    private static final String THIRD = "0000000003.log";
    private static final String CHECKPOINT = "checkpoint";

    private final SimulatedSpace space = new SimulatedSpace("Q");

    private SimulatedDisk closed() throws IOException {
        space.engine().close();
        return space.disk();
    }

    /** Forty messages that fill two segments and part of a third. */
    private List<String> fillThreeSegments() {
        List<String> texts =
                IntStream.range(0, 40).mapToObj(i -> "m" + i + " ".repeat(800)).toList();
        texts.forEach(text -> space.put("Q", text));
        return texts;
    }

    private static int offsetOf(String text, SimulatedDisk disk, String file) {
        return new String(disk.contents(file), ISO_8859_1).indexOf(text);
    }

    private static SimulatedDisk flipped(SimulatedDisk original, String file, int offset) {
        SimulatedDisk disk = original.afterKill();
        byte[] bytes = disk.contents(file);
        bytes[offset] ^= (byte) (1 << (offset % 8));
        disk.replace(file, bytes);
        return disk;
    }

    private static void wipe(SimulatedDisk disk, String file, int firstBytes) {
        byte[] bytes = disk.contents(file);
        Arrays.fill(bytes, 0, firstBytes, (byte) 0);
        disk.replace(file, bytes);
    }

    private static int lengthOfData(byte[] file) {
        int length = file.length;
        while (file[length - 1] == 0) {
            length--;
        }
        return length;
    }

    private Findings verify(SimulatedDisk disk) throws IOException {
        disk.observe(operation -> {
            throw new AssertionError("Verify did " + operation);
        });
        Findings findings = Verifier.verifyStopped(space.environmentOn(disk));
        disk.observe(operation -> {});
        return findings;
    }

    /** Salvages, and leaves the test's space running on the result. */
    private Findings salvage(SimulatedDisk damaged) throws IOException {
        damaged.observe(operation -> {
            throw new AssertionError("Salvage did " + operation);
        });
        SimulatedDisk target = new SimulatedDisk();
        Findings findings = Salvage.salvage(damaged, space.environmentOn(target), "operator");
        assertThat(verify(target).problems()).isEmpty();
        space.restartOn(target.afterPowerCut(new Random(1)));
        return findings;
    }

    private List<String> everyMessage(Findings findings) {
        List<String> queues = new ArrayList<>(List.of(SPACE_ERROR_QUEUE, "Q"));
        space.session().administer(new Command.DeclareQueue("Q"));
        findings.problems().stream()
                .filter(problem -> problem.contains("it is now SALVAGED."))
                .forEach(problem -> queues.add(problem.substring(problem.indexOf("SALVAGED."))));
        return queues.stream().flatMap(queue -> space.available(queue).stream()).toList();
    }

    @Test
    void everyFlippedBitOfASealedLogIsReportedAndCostsSalvageOneMessageAtMost() throws IOException {
        List<String> texts = List.of("one", "two", "three");
        texts.forEach(text -> space.put("Q", text));
        byte[] beforeEveryRecord = space.disk().contents(CHECKPOINT);
        SimulatedDisk intact = closed();
        intact.replace(CHECKPOINT, beforeEveryRecord);
        int seal = lengthOfData(intact.contents(FIRST)) - 24;

        for (int offset = 0; offset < seal; offset++) {
            SimulatedDisk disk = flipped(intact, FIRST, offset);
            String report = assertRefused(Reason.DAMAGED, () -> space.restartOn(disk))
                    .actual()
                    .getMessage();
            int reported = Integer.parseInt(report.replaceAll(FIRST + " is damaged at offset (\\d+).*", "$1"));
            assertThat(reported).isBetween(offset - 400, offset);
            assertThat(verify(disk).problems()).isNotEmpty();

            Findings findings = salvage(disk);

            List<String> found = everyMessage(findings);
            long lost = findings.problems().stream()
                    .filter(problem -> problem.endsWith("of queue Q is lost"))
                    .count();
            assertThat(found.stream().filter(texts::contains))
                    .as("offset %d", offset)
                    .doesNotHaveDuplicates()
                    .hasSize(3 - (int) lost);
            assertThat(lost).isLessThanOrEqualTo(1);
        }
    }

    @Test
    void everyFlippedBitOfACheckpointIsReportedAndCostsSalvageNoMessage() throws IOException {
        space.put("Q", "before");
        space.engine().checkpoint();
        space.put("Q", "after");
        SimulatedDisk intact = closed();

        for (int offset = 0; offset < intact.contents(CHECKPOINT).length; offset++) {
            SimulatedDisk disk = flipped(intact, CHECKPOINT, offset);
            assertRefused(Reason.DAMAGED, () -> space.restartOn(disk))
                    .hasMessageContaining("checkpoint is damaged at offset");

            assertThat(salvage(disk).problems()).hasSize(1);
            assertThat(space.available("Q")).containsExactly("before", "after");
        }
    }

    @Test
    void afterACleanCloseZerosOverTheEndOfTheLogAreNoTornTail() throws IOException {
        space.put("Q", "wiped");
        SimulatedDisk disk = closed();
        byte[] log = disk.contents(FIRST);
        Arrays.fill(log, offsetOf("wiped", disk, FIRST), log.length, (byte) 0);
        disk.replace(FIRST, log);

        assertThat(verify(disk).problems()).anyMatch(problem -> problem.matches("Message ID:\\w+ cannot be read.*"));
        space.restartOn(disk);
        assertRefused(Reason.DAMAGED, () -> space.get("Q"));
    }

    @Test
    void aMessageThatTheDiskKeepsRefusingToReadStepsAsideAndIsTriedAgain() {
        space.put("Q", "unreadable");
        space.put("Q", "fine");
        space.disk().failReads(FIRST, offsetOf("unreadable", space.disk(), FIRST));

        assertRefused(Reason.UNAVAILABLE, () -> space.get("Q"));
        assertRefused(Reason.UNAVAILABLE, () -> space.get("Q"));
        assertThat(space.drain("Q")).map(Delivery::text).containsExactly("fine");

        space.disk().failReads(FIRST, -1);
        space.pass(Duration.ofSeconds(10));
        assertThat(space.drain("Q")).map(Delivery::text).containsExactly("unreadable");
    }

    @Test
    void aTornTailIsNoDamage() throws IOException {
        space.put("Q", "acknowledged");
        byte[] before = space.disk().contents(FIRST);
        space.put("Q", "x".repeat(100));
        SimulatedDisk crashed = space.disk();
        byte[] after = crashed.contents(FIRST);

        for (int tear = lengthOfData(before); tear < lengthOfData(after); tear++) {
            SimulatedDisk disk = crashed.afterKill();
            disk.replace(FIRST, Arrays.copyOf(Arrays.copyOf(after, tear), after.length));
            assertThat(verify(disk).problems()).isEmpty();
            space.restartOn(disk);
            space.put("Q", "next");
            space.losePowerAndRestart();
            assertThat(space.available("Q")).containsExactly("acknowledged", "next");
        }
    }

    @Test
    void afterACrashOnlyTheLastBatchCanPassForATornTail() {
        space.put("Q", "earlier");
        space.put("Q", "last");

        SimulatedDisk disk = flipped(space.disk(), FIRST, offsetOf("earlier", space.disk(), FIRST));

        assertRefused(Reason.DAMAGED, () -> space.restartOn(disk));
    }

    @Test
    void aDamagedBodyIsReportedWhenReadAndTheOthersFlow() throws IOException {
        List.of("first", "damaged", "last").forEach(text -> space.put("Q", text));
        space.engine().checkpoint();
        space.restartOn(flipped(closed(), FIRST, offsetOf("damaged", space.disk(), FIRST)));

        assertThat(space.get("Q").orElseThrow().text()).isEqualTo("first");
        assertRefused(Reason.DAMAGED, () -> space.get("Q")).hasMessageContaining(FIRST + " is damaged at offset");
        assertThat(space.get("Q").orElseThrow().text()).isEqualTo("last");

        assertThat(space.get("Q")).isEmpty();
        assertThat(space.depth("Q")).isOne();
        assertThat(space.session().administer(new Command.Verify()).problems())
                .anyMatch(problem -> problem.matches("Message ID:\\w+ cannot be read.*"));
    }

    @Test
    void reclaimNeitherCopiesNorDeletesADamagedBody() throws IOException {
        space.put("Q", Envelope.text("damaged").priority(1));
        space.engine().checkpoint();
        space.restartOn(flipped(closed(), FIRST, offsetOf("damaged", space.disk(), FIRST)));

        for (int i = 0; i < 200; i++) {
            space.put("Q", Envelope.bytes(new byte[1000]));
            assertThat(space.get("Q")).isPresent();
            if (i % 20 == 0) {
                space.put("Q", Envelope.text("straggler").priority(1));
            }
            space.engine().reclaim();
        }

        assertThat(space.disk().list()).contains(FIRST).doesNotContain(SECOND);
        assertRefused(Reason.DAMAGED, () -> space.get("Q"));
    }

    @ParameterizedTest
    @ValueSource(strings = {FIRST, SECOND, THIRD, CHECKPOINT})
    void aMissingFileIsNamedAndTheRestIsSalvaged(String file) throws IOException {
        List<String> texts = fillThreeSegments();
        SimulatedDisk disk = space.disk().afterKill();
        List<String> survivors =
                texts.stream().filter(text -> offsetOf(text, disk, file) < 0).toList();
        disk.delete(file);

        assertRefused(Reason.DAMAGED, () -> space.restartOn(disk)).hasMessageContaining(file + " is missing");

        Findings findings = salvage(disk);
        assertThat(findings.problems()).anyMatch(problem -> problem.startsWith(file + " is missing"));
        assertThat(everyMessage(findings)).containsExactlyInAnyOrderElementsOf(survivors);
    }

    @Test
    void aMissingSegmentBehindTheCheckpointIsNoticedAtStartAndItsMessagesAreListed() throws IOException {
        List<String> texts = fillThreeSegments();
        space.engine().checkpoint();
        SimulatedDisk disk = closed();
        long lost =
                texts.stream().filter(text -> offsetOf(text, disk, SECOND) >= 0).count();
        disk.delete(SECOND);

        assertRefused(Reason.DAMAGED, () -> space.restartOn(disk)).hasMessageContaining(SECOND + " is missing");

        assertThat(salvage(disk).problems())
                .hasSize((int) lost)
                .allMatch(problem -> problem.endsWith("of queue Q is lost"));
        assertThat(space.depth("Q")).isEqualTo(40 - lost);
    }

    @Test
    void aShortenedZeroedOrForeignSegmentIsDamage() {
        fillThreeSegments();
        byte[] second = space.disk().contents(SECOND);
        SimulatedSpace other = new SimulatedSpace(2, "Q");

        for (byte[] replacement : List.of(
                Arrays.copyOf(second, 5000),
                Arrays.copyOf(Arrays.copyOf(second, 5000), second.length),
                Arrays.copyOf(Arrays.copyOf(second, 64), second.length),
                new byte[0],
                other.disk().contents(SECOND))) {
            SimulatedDisk disk = space.disk().afterKill();
            disk.replace(SECOND, replacement);
            assertRefused(Reason.DAMAGED, () -> Storage.open(space.environmentOn(disk), ""));
        }
    }

    @Test
    void aSegmentFromAnotherCopyOfTheSpaceNeverLendsItsBodies() throws IOException {
        IntStream.range(100, 160).forEach(i -> space.put("Q", i + " ".repeat(800)));
        SimulatedDisk older = new SimulatedDisk();
        Restore.restore(space.disk().afterKill(), space.environmentOn(older), "operator");
        space.get("Q");
        SimulatedDisk newer = new SimulatedDisk();
        Restore.restore(space.disk().afterKill(), space.environmentOn(newer), "operator");
        newer.replace(SECOND, older.contents(SECOND));

        assertThat(verify(newer).problems()).anyMatch(problem -> problem.contains(SECOND + " is damaged at offset"));
        space.restartOn(newer.afterKill());
        assertRefused(Reason.DAMAGED, () -> space.available("Q"));
        assertThat(salvage(newer).problems()).anyMatch(problem -> problem.endsWith("of queue Q is lost"));
        assertThat(space.available("Q")).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"in doubt", "rolled back", "committed"})
    void aMessageWhoseEnqueueIsLostIsSalvagedUnlessTheBranchThatTookItCommitted(String fate) throws Exception {
        space.put("Q", "payment");
        int insideThePut = lengthOfData(space.disk().contents(FIRST)) - 1;
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        SimulatedSpace.get(link, "Q");
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        if (fate.equals("committed")) {
            link.xaResource().commit(xid("a"), false);
        } else if (fate.equals("rolled back")) {
            link.xaResource().rollback(xid("a"));
        }

        salvage(flipped(space.disk(), FIRST, insideThePut));

        assertThat(space.available(SPACE_ERROR_QUEUE))
                .isEqualTo(fate.equals("committed") ? List.of() : List.of("payment"));
    }

    @Test
    void salvageNamesAForeignOrMisnamedSegmentAndTakesNothingFromIt() throws IOException {
        fillThreeSegments();
        SimulatedDisk intact = space.disk();
        SimulatedSpace other = new SimulatedSpace(2, "Q");
        IntStream.range(0, 40).forEach(i -> other.put("Q", "foreign" + " ".repeat(800)));

        for (byte[] replacement : List.of(other.disk().contents(SECOND), intact.contents(FIRST))) {
            SimulatedDisk disk = intact.afterKill();
            disk.replace(SECOND, replacement);

            Findings findings = salvage(disk);

            assertThat(findings.problems()).anyMatch(problem -> problem.matches(SECOND + ".*it is segment.*"));
            assertThat(everyMessage(findings)).noneMatch(text -> text.startsWith("foreign"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {SECOND, CHECKPOINT})
    void salvageStepsOverASectorThatTheDiskRefusesToRead(String file) throws IOException {
        fillThreeSegments();
        SimulatedDisk disk = space.disk().afterKill();
        disk.failReads(file, disk.contents(file).length / 2);

        Findings findings = salvage(disk);

        assertThat(findings.problems()).anyMatch(problem -> problem.matches(file + ".* cannot be read.*"));
        assertThat(everyMessage(findings)).hasSizeGreaterThanOrEqualTo(34);
    }

    @Test
    void anotherSpacesSegmentOfTheSameLayoutLendsSalvageNoBody() throws IOException {
        SimulatedSpace other = new SimulatedSpace(2, "Q");
        IntStream.range(0, 40).forEach(i -> other.put("Q", "f" + i + " ".repeat(800)));
        List<String> texts = fillThreeSegments();
        SimulatedDisk disk = closed();
        List<String> survivors =
                texts.stream().filter(text -> offsetOf(text, disk, SECOND) < 0).toList();
        disk.replace(SECOND, other.disk().contents(SECOND));

        assertThat(salvage(disk).problems()).hasSize(40 - survivors.size());
        assertThat(space.available("Q")).isEqualTo(survivors);
    }

    @ParameterizedTest
    @CsvSource({"64, true", "64, false", "4096, true", "4096, false"})
    void aWipedHeaderCostsSalvageOnlyWhatWasWipedWithIt(int wiped, boolean closedCleanly) throws IOException {
        List<String> texts = fillThreeSegments();
        SimulatedDisk disk = closedCleanly ? closed() : space.disk().afterKill();
        List<String> survivors = texts.stream()
                .filter(text -> offsetOf(text, disk, SECOND) < 0 || offsetOf(text, disk, SECOND) > wiped)
                .toList();
        wipe(disk, SECOND, wiped);

        assertThat(verify(disk).problems()).anyMatch(problem -> problem.contains(SECOND + " is damaged at offset 0"));
        assertThat(everyMessage(salvage(disk))).containsExactlyInAnyOrderElementsOf(survivors);
    }

    @Test
    void aWipedFirstHeaderDoesNotMakeTheOtherSegmentsForeign() throws IOException {
        List<String> texts = fillThreeSegments();
        SimulatedDisk disk = space.disk().afterKill();
        disk.delete(CHECKPOINT);
        wipe(disk, FIRST, 64);

        assertThat(everyMessage(salvage(disk))).isEqualTo(texts);
    }

    @Test
    void aLogInsideAMessageIsNotTakenForTheFileThatLostItsHeader() throws IOException {
        SimulatedSpace other = new SimulatedSpace(2, "Q");
        IntStream.range(0, 5).forEach(i -> other.put("Q", "smuggled"));
        byte[] log = other.disk().contents(FIRST);
        space.put("Q", Envelope.bytes(Arrays.copyOf(log, lengthOfData(log) + 100)));
        SimulatedDisk disk = space.disk();
        space.put("Q", "after");
        wipe(disk, FIRST, offsetOf(new String(log, 0, 64, ISO_8859_1), disk, FIRST));

        assertThat(everyMessage(salvage(disk.afterKill()))).containsExactly("after");
    }

    @Test
    void verifyNamesAMessageThatTheDiskRefusesToRead() throws IOException {
        fillThreeSegments();
        SimulatedDisk disk = closed();
        disk.failReads(FIRST, offsetOf("m3 ", disk, FIRST));

        assertThat(verify(disk).problems())
                .filteredOn(problem -> problem.startsWith("Message"))
                .singleElement()
                .asString()
                .contains("Input/output error");
    }

    @Test
    void aBodysBytesAreNeverTakenForRecords() throws IOException {
        space.put("Q", "before");
        byte[] body = new byte[600_000];
        Arrays.fill(body, (byte) 0xff);
        space.put("Q", Envelope.bytes(body));
        space.put("Q", "after");
        SimulatedDisk disk = space.disk();
        String large = disk.list().stream()
                .filter(name -> disk.contents(name).length > body.length)
                .findAny()
                .orElseThrow();

        assertThat(salvage(flipped(disk, large, 1000)).problems()).anyMatch(problem -> problem.endsWith("is lost"));

        assertThat(space.available("Q")).containsExactly("before", "after");
    }

    @Test
    void aPreparedBranchIsSalvagedWithoutItsUnreadableMessagesAndWaitsForAnOperator() throws Exception {
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        List.of("readable", "damaged").forEach(text -> link.put("Q", Envelope.text(text)));
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));

        Findings findings = salvage(flipped(closed(), FIRST, offsetOf("damaged", space.disk(), FIRST)));

        assertThat(findings.problems()).anyMatch(problem -> problem.endsWith("of queue Q is lost"));
        assertThat(space.link().xaResource().recover(XAResource.TMSTARTRSCAN)).isEmpty();
        space.session().administer(new Command.ForceOutcome(xid("a"), true));
        assertThat(space.available("Q")).containsExactly("readable");
    }

    @ParameterizedTest
    @ValueSource(strings = {FIRST, CHECKPOINT})
    void aNewerFormatIsRefusedAndLeftAlone(String file) {
        SimulatedDisk disk = space.disk().afterKill();
        ByteBuffer bytes = ByteBuffer.wrap(disk.contents(file)).putInt(8, 2);
        CRC32C crc = new CRC32C();
        crc.update(bytes.array(), 0, 60);
        disk.replace(file, bytes.putInt(60, (int) crc.getValue()).array());
        disk.observe(operation -> {
            throw new AssertionError("It did " + operation);
        });

        assertRefused(Reason.UNSUPPORTED_FORMAT, () -> space.restartOn(disk))
                .hasMessageContainingAll(file, "format level 2", "newer QSpace");
        assertRefused(Reason.UNSUPPORTED_FORMAT, () -> verify(disk));
        assertRefused(Reason.UNSUPPORTED_FORMAT, () -> salvage(disk));
    }

    @Test
    void aBranchWhoseEndIsLostKeepsNothingOfAQueueThatWasDeletedAfterIt() throws Exception {
        space.defineQueue("GONE");
        space.put("GONE", "taken");
        SpaceSession session = space.session();
        session.xaStart(xid("x"), XAResource.TMNOFLAGS, SimulatedSpace.DEFAULT_TIMEOUT);
        try (QueueReader reader = session.openReader("GONE", Match.any())) {
            reader.get(Scope.BRANCH, Duration.ZERO);
        }
        session.put("GONE", Envelope.text("purged"), Scope.BRANCH);
        session.put("Q", Envelope.text("kept"), Scope.BRANCH);
        session.xaEnd(xid("x"), XAResource.TMSUCCESS);
        session.xaPrepare(xid("x"));
        session.xaCommit(xid("x"), false);
        int inTheCommit = lengthOfData(space.disk().contents(FIRST)) - 1;
        session.administer(new ObjectCommand.Delete(ObjectKind.LOCAL_QUEUE, "GONE", true, false));

        salvage(flipped(space.disk(), FIRST, inTheCommit));
        space.session().administer(new Command.ForceOutcome(xid("x"), true));

        assertThat(space.available("Q")).containsExactly("kept");
    }

    @Test
    void anObjectWhoseDeletionIsLostGivesWayToTheNextOfItsName() throws IOException {
        space.define(ObjectKind.SUBSCRIPTION, "s", "TOPICSTR=t", "DEST=Q");
        space.session().administer(new ObjectCommand.Delete(ObjectKind.SUBSCRIPTION, "s", true, false));
        int inTheDeletion = lengthOfData(space.disk().contents(FIRST)) - 1;
        space.define(ObjectKind.SUBSCRIPTION, "s", "TOPICSTR=t", "DEST=Q");

        salvage(flipped(space.disk(), FIRST, inTheDeletion));
        space.put("topic://t", "once");

        assertThat(space.available("Q")).containsExactly("once");
    }
}
