package io.qspace.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private static byte[] encode(long... values) {
        FieldWriter out = new FieldWriter();
        Series.write(out, 1, IntStream.range(0, values.length).toArray(), slot -> values[slot]);
        return out.finish();
    }

    @Test
    void anyNumbersComeBackAsTheyWere() {
        long[] values = {0, Long.MAX_VALUE, Long.MIN_VALUE, -1, 1, Long.MIN_VALUE, 0, 300, 299};

        assertThat(Series.read(Fields.of(encode(values)), 1, values.length)).containsExactly(values);
    }

    @Test
    void zerosTakeNoRoom() {
        assertThat(encode(0, 0, 0)).isEmpty();
        assertThat(Series.read(Fields.of(new byte[0]), 1, 3)).containsExactly(0, 0, 0);
    }

    @Test
    void aSeriesThatIsTooShortIsRefused() {
        assertThatThrownBy(() -> Series.read(Fields.of(encode(1, 2)), 1, 3))
                .isInstanceOf(IllegalArgumentException.class);
    }
}
