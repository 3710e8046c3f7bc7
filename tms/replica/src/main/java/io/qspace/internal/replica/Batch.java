package io.qspace.internal.replica;

import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import java.util.List;

/**
 * What one entry of the shared log says: records, each after the bodies that it brings.
 *
 * <pre>
 * 1 term   2 unfinished   3 the leader's address for clients   4 a piece: 1 bytes, 2 continued
 * </pre>
 *
 * @param term when its engine began to lead. In an entry of any other term, the batch is void
 * @param unfinished it holds only a part of one record and its bodies, so it is no place for a snapshot
 */
record Batch(long term, boolean unfinished, String clientAddress, List<Piece> pieces) {
    /** A record or a body, or a part of one that the next piece continues. */
    static final class Piece {
        final byte[] bytes;
        final boolean continued;

        Piece(byte[] bytes, boolean continued) {
            this.bytes = bytes;
            this.continued = continued;
        }
    }

    static Batch decode(byte[] bytes) {
        Fields in = Fields.of(bytes);
        return new Batch(
                in.number(1), in.flag(2), in.text(3), in.all(4, piece -> new Piece(piece.bytes(1), piece.flag(2))));
    }

    byte[] encode() {
        FieldWriter out = new FieldWriter().number(1, term).flag(2, unfinished).text(3, clientAddress);
        for (Piece piece : pieces) {
            out.nested(4, nested -> nested.bytes(1, piece.bytes).flag(2, piece.continued));
        }
        return out.finish();
    }
}
