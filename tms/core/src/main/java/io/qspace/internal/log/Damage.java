package io.qspace.internal.log;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** Words the report of stored data that fails its checks. */
public final class Damage {
    private Damage() {}

    private static final String ADVICE = ". Check the disk, then run qspace salvage, or qspace restore on a backup";

    public static QSpaceException at(String file, long offset, String problem) {
        return report("%s is damaged at offset %d: %s".formatted(file, offset, problem));
    }

    public static QSpaceException missing(String file) {
        return report(file + " is missing");
    }

    /** Returns what a report found, without its advice. Throws it on if it is about anything but damage. */
    public static String findingIn(QSpaceException report) {
        if (report.reason() != Reason.DAMAGED) {
            throw report;
        }
        return String.valueOf(report.getMessage()).replace(ADVICE, "");
    }

    private static QSpaceException report(String finding) {
        return new QSpaceException(Reason.DAMAGED, finding + ADVICE);
    }
}
