package io.qspace.internal.server.doctor;

/** What one look found. A problem's text has its cure. */
public record Check(Verdict verdict, String text) {
    public enum Verdict {
        OK,
        PROBLEM,
        UNCHECKED
    }

    static Check of(boolean sound, String ifSound, String ifNot) {
        return sound ? new Check(Verdict.OK, ifSound) : problem(ifNot);
    }

    static Check problem(String text) {
        return new Check(Verdict.PROBLEM, text);
    }

    static Check unchecked(String text) {
        return new Check(Verdict.UNCHECKED, text);
    }
}
