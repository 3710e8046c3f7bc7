package io.qspace.internal.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedSlotsTest {
    private final Table table = new Table();
    private final LongColumn keys = table.longColumn();
    private final SortedSlots sorted = new SortedSlots((a, b) -> Long.compare(keys.get(a), keys.get(b)));

    private int add(long key) {
        int slot = table.add();
        assertThat(keys.get(slot)).isZero();
        keys.set(slot, key);
        sorted.add(slot);
        return slot;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithATreeMapAsItGrowsAndShrinks(int seed) {
        Random random = new Random(seed);
        TreeMap<Long, Integer> model = new TreeMap<>();
        for (int step = 0; step < 60_000; step++) {
            boolean growing = step / 10_000 % 2 == 0;
            long key = random.nextInt(3) == 0 ? 1_000_000L + step : random.nextInt(1_000_000 + step);
            Map.Entry<Long, Integer> next = model.ceilingEntry(key);
            assertThat(sorted.firstWhere(slot -> keys.get(slot) >= key))
                    .isEqualTo(next == null ? Table.NONE : next.getValue());
            if (random.nextInt(10) < (growing ? 8 : 1)) {
                model.computeIfAbsent(key, this::add);
            } else if (!model.isEmpty()) {
                int slot = model.remove(next == null ? model.firstKey() : next.getKey());
                sorted.remove(slot);
                table.remove(slot);
            }
            if (step % 5000 == 0) {
                assertThat(sorted.toArray())
                        .containsExactly(
                                model.values().stream().mapToInt(slot -> slot).toArray());
            }
        }
        assertThat(table.size()).isEqualTo(sorted.size()).isEqualTo(model.size());
    }

    @Test
    void removingWhatIsNotThereIsABug() {
        add(1);
        add(3);
        int stranger = table.add();
        keys.set(stranger, 2);

        assertThatIllegalStateException().isThrownBy(() -> sorted.remove(stranger));
    }

    @Test
    void aSnapshotAndItsColumnNoLongerSeeEachOther() {
        int slot = add(1);
        LongColumn snapshot = keys.snapshot();
        LongColumn changedSnapshot = keys.snapshot();

        changedSnapshot.set(slot, 3);
        keys.set(slot, 2);

        assertThat(new long[] {snapshot.get(slot), keys.get(slot), changedSnapshot.get(slot)})
                .containsExactly(1, 2, 3);
    }
}
