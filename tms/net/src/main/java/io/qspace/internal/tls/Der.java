package io.qspace.internal.tls;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * One value in ASN.1's encoding: a tag, a length and the contents. It serves the few forms of key that the JDK does not
 * read. Anything malformed is a {@link RuntimeException}.
 */
final class Der {
    static final int INTEGER = 0x02;
    static final int OCTETS = 0x04;
    static final int SEQUENCE = 0x30;

    private static final int LONG_FORM = 0x80;

    private final int tag;
    private final byte[] contents;

    Der(int tag, byte[] contents) {
        this.tag = tag;
        this.contents = contents;
    }

    static Der parse(byte[] bytes) {
        return read(ByteBuffer.wrap(bytes));
    }

    static Der ofHex(String encoded) {
        return parse(HexFormat.of().parseHex(encoded));
    }

    static Der sequenceOf(Der... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (Der part : parts) {
            all.writeBytes(part.encoded());
        }
        return new Der(SEQUENCE, all.toByteArray());
    }

    int tag() {
        return tag;
    }

    byte[] contents() {
        return contents;
    }

    int number() {
        return new BigInteger(contents).intValueExact();
    }

    /** Returns the contents in hexadecimal, which is how object identifiers are compared here. */
    String hex() {
        return HexFormat.of().formatHex(contents);
    }

    List<Der> parts() {
        List<Der> parts = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(contents); rest.hasRemaining(); ) {
            parts.add(read(rest));
        }
        return parts;
    }

    Der part(int index) {
        return parts().get(index);
    }

    byte[] encoded() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(tag);
        if (contents.length >= LONG_FORM) {
            int digits = (Integer.SIZE - Integer.numberOfLeadingZeros(contents.length) + 7) / 8;
            bytes.write(LONG_FORM | digits);
            for (int digit = digits - 1; digit > 0; digit--) {
                bytes.write(contents.length >> (8 * digit));
            }
        }
        bytes.write(contents.length);
        bytes.writeBytes(contents);
        return bytes.toByteArray();
    }

    private static Der read(ByteBuffer bytes) {
        int tag = Byte.toUnsignedInt(bytes.get());
        int length = Byte.toUnsignedInt(bytes.get());
        if (length >= LONG_FORM) {
            byte[] digits = new byte[length - LONG_FORM];
            bytes.get(digits);
            length = new BigInteger(1, digits).intValueExact();
        }
        if (length > bytes.remaining()) {
            throw new IllegalArgumentException("a value is cut short");
        }
        byte[] contents = new byte[length];
        bytes.get(contents);
        return new Der(tag, contents);
    }
}
