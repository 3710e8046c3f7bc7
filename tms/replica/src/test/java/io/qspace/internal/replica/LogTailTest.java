package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.C;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.ratis.protocol.RaftGroupId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a power cut leaves at the end of a log that Ratis wrote is dropped, and damage is not. */
class LogTailTest {
    private static final int SECTOR = 512;
    private static final int ENTRY = 4000;

    @TempDir
    Path root;

    @Test
    void theSpaceStartsThoughEveryMemberWasHalfWayThroughAnEntry() throws IOException {
        try (Group group = new Group(root, A, B, C).startAll()) {
            try (SpaceSession session = group.session()) {
                put(session, "KEPT", "acknowledged");
            }
            List.of(C, B, A).forEach(group::stop);
            for (String member : List.of(A, B, C)) {
                Path segment = openSegmentOf(member);
                byte[] whole = Files.readAllBytes(segment);
                byte[] torn = Arrays.copyOf(whole, whole.length + 2 * ENTRY);
                Arrays.fill(torn, whole.length, whole.length + ENTRY / 2, (byte) 'x');
                torn[whole.length] = (byte) (ENTRY | 0x80);
                torn[whole.length + 1] = (byte) (ENTRY >> 7);
                Files.write(segment, torn);
            }

            try (SpaceSession session = group.startAll().session()) {
                put(session, "KEPT", "afterwards");
                assertThat(texts(session, "KEPT")).containsExactly("acknowledged", "afterwards");
            }
        }
    }

    @Test
    void onlyALastEntryWithABlankSectorIsDropped() throws IOException {
        byte[] log;
        try (Group group = new Group(root, A).startAll();
                SpaceSession session = group.session()) {
            put(session, "Q", Work.ofLength(ENTRY, "earlier"));
            put(session, "Q", Work.ofLength(ENTRY, "latest"));
            log = Files.readAllBytes(openSegmentOf(A));
        }
        String text = new String(log, ISO_8859_1);
        int inEarlier = (text.indexOf("earlier") / SECTOR + 1) * SECTOR;
        int inLatest = (text.indexOf("latest") / SECTOR + 1) * SECTOR;

        int endOfEarlier = mendedLength(log, bytes -> Arrays.fill(bytes, inLatest, inLatest + SECTOR, (byte) 0));
        assertThat(endOfEarlier).isBetween(text.indexOf("earlier") + ENTRY, text.indexOf("latest"));
        assertThat(mendedLength(log, bytes -> Arrays.fill(bytes, endOfEarlier, inLatest, (byte) 0)))
                .as("only its later sectors were written")
                .isEqualTo(endOfEarlier);

        assertThat(mendedLength(log, bytes -> {})).as("sound").isEqualTo(log.length);
        assertThat(mendedLength(log, bytes -> bytes[inLatest] ^= 1))
                .as("a flipped bit")
                .isEqualTo(log.length);
        assertThat(mendedLength(log, bytes -> Arrays.fill(bytes, inEarlier, inEarlier + SECTOR, (byte) 0)))
                .as("a blank sector before a whole entry")
                .isEqualTo(log.length);
    }

    private int mendedLength(byte[] log, Consumer<byte[]> mishap) throws IOException {
        byte[] bytes = log.clone();
        mishap.accept(bytes);
        Path segment = Files.write(openSegmentOf(A), bytes);
        LogTail.mend(storageOf(A), groupOf(A));
        return (int) Files.size(segment);
    }

    private Path openSegmentOf(String member) throws IOException {
        return LogTail.openSegments(storageOf(member), groupOf(member)).get(0);
    }

    private Path storageOf(String member) {
        return root.resolve(member).resolve(Consensus.DIRECTORY);
    }

    private RaftGroupId groupOf(String member) throws IOException {
        return MemberFile.in(root.resolve(member)).orElseThrow().group();
    }
}
