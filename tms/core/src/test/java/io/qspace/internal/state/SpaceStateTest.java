package io.qspace.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.testing.Background;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpaceStateTest {
    private static final long BODY = 10;

    private final SpaceState state = new SpaceState();

    private void commit(Change... changes) {
        state.apply(new Finished(0, 0, true, false, List.of(changes)));
    }

    private static Change put(int copy, long queue) {
        return new Change.Put(new EntryId(BODY, copy), queue, new Change.Terms(50, 0, 0), 0, 0, 0, 0, 0, true);
    }

    @Test
    void aReaderWithoutTheLockWhoFindsAQueuesDefinitionFindsItsState() {
        int queues = 3000;
        Background<List<String>> reader = Background.run(() -> {
            List<String> stateless = new ArrayList<>();
            for (int id = 1; id <= queues; id++) {
                String name = "Q" + id;
                while (state.definitions().named(ObjectKind.LOCAL_QUEUE, name).isEmpty()) {
                    Thread.onSpinWait();
                }
                if (state.definitions().queueNamed(name) == null) {
                    stateless.add(name);
                }
            }
            return stateless;
        });

        for (int id = 1; id <= queues; id++) {
            commit(new Change.Define(id, Definition.of(ObjectKind.LOCAL_QUEUE, "Q" + id), true));
        }

        assertThat(reader.result()).isEmpty();
    }

    @Test
    void entriesShareABodyUntilTheLastHasGone() {
        commit(new Change.Define(1, Definition.of(ObjectKind.LOCAL_QUEUE, "A"), true));
        commit(new Change.Define(2, Definition.of(ObjectKind.LOCAL_QUEUE, "B"), true));
        state.bodies().place(new Bodies.Stored(BODY, 1L << 32, 100));
        commit(put(0, 1), put(1, 2), put(2, 2));
        int inB = state.entries().readyWithBody(state.queue(2), BODY, Place.START);
        assertThat(state.entries().describe(inB).id()).isEqualTo(new EntryId(BODY, 1));

        commit(new Change.Take(new EntryId(BODY, 1), true), new Change.Take(new EntryId(BODY, 0), true));
        assertThat(state.bodies().liveBytesBySegment()).containsEntry(1, 100L);

        commit(new Change.Take(new EntryId(BODY, 2), true));
        assertThat(state.bodies().liveBytesBySegment()).isEmpty();
    }
}
