package io.qspace.internal.log;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * The first 64 bytes of a segment or checkpoint, big-endian. Every later format keeps the magic, the level and the
 * checksum where they are, so that a newer file is told from a damaged one.
 *
 * <pre>
 *  0  magic: "QSPACELG" or "QSPACECP"      24  space id (16)
 *  8  format level (4)                     40  segment number (4)
 * 12  cipher, 0 for none (4)               44  salt of the frames' checksums (8)
 * 16  key id (8)                           52  preallocated length (8)
 *                                          60  CRC32C of bytes 0 to 59
 * </pre>
 */
record FileHeader(long magic, UUID space, int number, long salt, long length) {
    static final int BYTES = 64;
    static final long SEGMENT = 0x5153504143454c47L;
    static final long CHECKPOINT = 0x5153504143454350L;

    private static final int FORMAT_LEVEL = 1;
    private static final int NO_CIPHER = 0;
    private static final int SALT_AT = 44;
    private static final int CHECKSUM_AT = 60;

    void write(DiskFile file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES)
                .putLong(magic)
                .putInt(FORMAT_LEVEL)
                .putInt(NO_CIPHER)
                .putLong(0)
                .putLong(space.getMostSignificantBits())
                .putLong(space.getLeastSignificantBits())
                .putInt(number)
                .putLong(salt)
                .putLong(length);
        bytes.putInt(checksum(bytes.array()));
        file.write(0, bytes.array(), 0, BYTES);
    }

    static FileHeader read(DiskFile file, String path, long magic) throws IOException {
        if (file.length() < BYTES) {
            throw Damage.at(path, file.length(), "the file ends inside its header");
        }
        byte[] raw = rawHeaderOf(file);
        ByteBuffer bytes = ByteBuffer.wrap(raw);
        if (bytes.getLong(0) != magic || !isIntact(raw)) {
            throw Damage.at(path, 0, "the header fails its checksum");
        }
        return parse(bytes, path);
    }

    /** Returns a header that is intact, or was until one of its bits flipped. */
    static Optional<FileHeader> salvage(DiskFile file, String path) throws IOException {
        byte[] raw = rawHeaderOf(file);
        for (int bit = 0; bit < BYTES * Byte.SIZE && !isIntact(raw); bit++) {
            byte[] mended = raw.clone();
            mended[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            raw = isIntact(mended) ? mended : raw;
        }
        return isIntact(raw) ? Optional.of(parse(ByteBuffer.wrap(raw), path)) : Optional.empty();
    }

    /** Returns what stands in the salt's place, however damaged the header is. */
    static long uncheckedSaltOf(DiskFile file) throws IOException {
        return ByteBuffer.wrap(rawHeaderOf(file)).getLong(SALT_AT);
    }

    /** Returns what this file is instead, if it is not that segment. Its records would pass for that one's. */
    Optional<String> mismatchWith(UUID wantedSpace, int wantedNumber) {
        return space.equals(wantedSpace) && number == wantedNumber
                ? Optional.empty()
                : Optional.of("it is segment %d of space %s".formatted(number, space));
    }

    private static byte[] rawHeaderOf(DiskFile file) throws IOException {
        byte[] raw = new byte[BYTES];
        file.read(0, raw, 0, (int) Math.min(BYTES, file.length()));
        return raw;
    }

    private static boolean isIntact(byte[] raw) {
        return ByteBuffer.wrap(raw).getInt(CHECKSUM_AT) == checksum(raw);
    }

    private static FileHeader parse(ByteBuffer bytes, String path) {
        if (bytes.getInt(8) != FORMAT_LEVEL || bytes.getInt(12) != NO_CIPHER) {
            throw new QSpaceException(
                    Reason.UNSUPPORTED_FORMAT,
                    "%s has format level %d and cipher %d, and this QSpace reads level %d unencrypted; use a newer QSpace"
                            .formatted(path, bytes.getInt(8), bytes.getInt(12), FORMAT_LEVEL));
        }
        UUID space = new UUID(bytes.getLong(24), bytes.getLong(32));
        return new FileHeader(bytes.getLong(0), space, bytes.getInt(40), bytes.getLong(SALT_AT), bytes.getLong(52));
    }

    private static int checksum(byte[] header) {
        CRC32C crc = new CRC32C();
        crc.update(header, 0, CHECKSUM_AT);
        return (int) crc.getValue();
    }
}
