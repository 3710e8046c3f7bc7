package io.qspace.itests.demo;

import io.qspace.itests.demo.Audit.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How the story ended.
 *
 * @param submitted rows in {@code orders}
 * @param retried transfers that failed once and were tried again
 * @param recovered QSpace branches seen in doubt after a kill, and gone in the end
 */
record Account(int submitted, int retried, int recovered, Audit audit) {
    /** Empty if and only if the story proved what it set out to. */
    List<String> problems() {
        List<String> problems = new ArrayList<>(audit.problems());
        if (recovered == 0) {
            problems.add("The server resolved no branch in doubt");
        }
        if (retried == 0) {
            problems.add("No transfer failed and was tried again");
        }
        return problems;
    }

    String table() {
        return line("submitted", submitted)
                + line("applied", audit.count(Verdict.APPLIED))
                + line("  after failing once", retried)
                + line("rejected", audit.count(Verdict.REJECTED))
                + line("recovered in doubt", recovered)
                + line("lost", audit.count(Verdict.LOST))
                + line("duplicated", audit.count(Verdict.DUPLICATED));
    }

    private static String line(String label, long count) {
        return String.format(Locale.ROOT, "  %-22s%6d%n", label, count);
    }
}
