package io.qspace.internal.log;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** Words the report of stored data that fails its checks. */
public final class Damage {
    private Damage() {}

    public static QSpaceException at(String file, long offset, String problem) {
        return report("%s is damaged at offset %d: %s".formatted(file, offset, problem));
    }

    public static QSpaceException missing(String file) {
        return report(file + " is missing");
    }

    private static QSpaceException report(String finding) {
        return new QSpaceException(
                Reason.DAMAGED, finding + ". Keep a copy of the directory, check the disk, and restore from a backup");
    }
}
