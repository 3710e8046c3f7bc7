package io.qspace.internal.port;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An Xid as a value: copied, and compared by its three parts whichever class it came in. */
public final class BranchId implements Xid {
    private static final int NULL_FORMAT = -1;
    private static final Pattern TEXT =
            Pattern.compile("(-?\\d{1,10}):((?:\\p{XDigit}{2}){1,64}):((?:\\p{XDigit}{2}){0,64})");

    private final int format;
    private final byte[] global;
    private final byte[] qualifier;

    public BranchId(int format, byte[] global, byte[] qualifier) {
        this.format = format;
        this.global = global.clone();
        this.qualifier = qualifier.clone();
    }

    /** Copies a transaction manager's Xid, refusing a malformed one with {@code XAER_INVAL}. */
    public static BranchId of(@Nullable Xid xid) throws XAException {
        if (xid == null || xid.getFormatId() == NULL_FORMAT) {
            throw XaErrors.of(XAException.XAER_INVAL, "The Xid is null");
        }
        byte[] global = xid.getGlobalTransactionId();
        byte[] qualifier = xid.getBranchQualifier();
        if (global == null || global.length == 0 || global.length > MAXGTRIDSIZE) {
            throw XaErrors.of(XAException.XAER_INVAL, "An Xid's global transaction id must have 1 to 64 bytes");
        }
        if (qualifier == null || qualifier.length > MAXBQUALSIZE) {
            throw XaErrors.of(XAException.XAER_INVAL, "An Xid's branch qualifier must have 0 to 64 bytes");
        }
        return new BranchId(xid.getFormatId(), global, qualifier);
    }

    /** Reads the form that {@link #toString} writes. */
    public static Optional<BranchId> parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches() || Long.parseLong(parts.group(1)) != (int) Long.parseLong(parts.group(1))) {
            return Optional.empty();
        }
        HexFormat hex = HexFormat.of();
        return Optional.of(new BranchId(
                Integer.parseInt(parts.group(1)), hex.parseHex(parts.group(2)), hex.parseHex(parts.group(3))));
    }

    @Override
    public int getFormatId() {
        return format;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return global.clone();
    }

    @Override
    public byte[] getBranchQualifier() {
        return qualifier.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BranchId that
                && format == that.format
                && Arrays.equals(global, that.global)
                && Arrays.equals(qualifier, that.qualifier);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * format + Arrays.hashCode(global)) + Arrays.hashCode(qualifier);
    }

    @Override
    public String toString() {
        return format + ":" + HexFormat.of().formatHex(global) + ":"
                + HexFormat.of().formatHex(qualifier);
    }
}
