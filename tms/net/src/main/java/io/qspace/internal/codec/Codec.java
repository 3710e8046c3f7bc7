package io.qspace.internal.codec;

import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Writes and reads a value as one tagged field. Reading malformed input throws a {@link RuntimeException}. */
public interface Codec<T> {
    /** The tag of a value that stands alone: in a frame, a list or an optional. */
    int ONLY = 1;

    void write(FieldWriter out, int tag, T value);

    T read(Fields in, int tag);

    interface Writer<T> {
        void write(FieldWriter out, int tag, T value);
    }

    interface Reader<T> {
        T read(Fields in, int tag);
    }

    static <T> Codec<T> of(Writer<T> writer, Reader<T> reader) {
        return new Codec<>() {
            @Override
            public void write(FieldWriter out, int tag, T value) {
                writer.write(out, tag, value);
            }

            @Override
            public T read(Fields in, int tag) {
                return reader.read(in, tag);
            }
        };
    }

    /** For a value that has fields of its own. */
    static <T> Codec<T> nested(BiConsumer<FieldWriter, T> writer, Function<Fields, T> reader) {
        return of(
                (out, tag, value) -> out.nested(tag, fields -> writer.accept(fields, value)),
                (in, tag) -> in.one(tag, reader));
    }

    /** Returns a codec for values that travel as this one's do. */
    default <U> Codec<U> as(Function<T, U> from, Function<U, T> to) {
        return of((out, tag, value) -> write(out, tag, to.apply(value)), (in, tag) -> from.apply(read(in, tag)));
    }

    default Codec<List<T>> list() {
        return of(
                (out, tag, values) -> values.forEach(value -> out.nested(tag, item -> write(item, ONLY, value))),
                (in, tag) -> List.copyOf(in.all(tag, item -> read(item, ONLY))));
    }

    default byte[] encode(T value) {
        FieldWriter out = new FieldWriter();
        write(out, ONLY, value);
        return out.finish();
    }

    default T decode(byte[] payload) {
        return decode(payload, FieldCounts.MOST_IN_CALL);
    }

    default T decode(byte[] payload, int maxFields) {
        return read(Fields.atMost(maxFields, payload), ONLY);
    }
}
