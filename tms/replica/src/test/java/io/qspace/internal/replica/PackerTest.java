package io.qspace.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.replica.Batch.Piece;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackerTest {
    private final List<Sent> sent = new ArrayList<>();
    private final Packer packer = new Packer((pieces, ticket) -> sent.add(new Sent(List.copyOf(pieces), ticket)));

    private record Sent(List<Piece> pieces, long ticket) {}

    /** A snapshot at a batch must have exactly the records up to its ticket, and one inside a group none of that group. */
    @Test
    void batchesAreBoundedAndEndWithTheGroupOfTheirTicket() throws IOException {
        Random random = new Random(1);
        ByteArrayOutputStream added = new ByteArrayOutputStream();
        Map<Long, Integer> endOfGroup = new HashMap<>(Map.of(0L, 0));
        for (long ticket = 1; ticket <= 200; ticket++) {
            for (int items = random.nextInt(4); items > 0; items--) {
                byte[] item = new byte[1 + random.nextInt(random.nextInt(10) == 0 ? 3 * Packer.BATCH_BYTES : 40_000)];
                random.nextBytes(item);
                packer.add(item);
                added.writeBytes(item);
            }
            packer.endGroup(ticket);
            endOfGroup.put(ticket, added.size());
        }
        packer.flush();

        ByteArrayOutputStream received = new ByteArrayOutputStream();
        for (Sent batch : sent) {
            int from = received.size();
            byte[] encoded = new Batch(1, false, "", batch.pieces()).encode();
            assertThat(encoded.length).isLessThan(Packer.BATCH_BYTES + 64);
            Batch.decode(encoded).pieces().forEach(piece -> received.writeBytes(piece.bytes));
            if (batch.ticket() == Packer.UNFINISHED) {
                assertThat(endOfGroup.values()).noneMatch(end -> from < end && end <= received.size());
            } else {
                assertThat(received.size()).isEqualTo(endOfGroup.get(batch.ticket()));
            }
        }
        assertThat(received.toByteArray()).isEqualTo(added.toByteArray());
        assertThat(sent).extracting(Sent::ticket).contains(Packer.UNFINISHED).endsWith(200L);
    }
}
