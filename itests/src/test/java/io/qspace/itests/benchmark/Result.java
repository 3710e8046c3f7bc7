package io.qspace.itests.benchmark;

import java.util.Locale;

/**
 * One row of the table.
 *
 * @param other what QSpace is compared with
 * @param target the least that QSpace's figure should be as a share of the other's or, if less is better, the most; NaN
 *     for none
 */
record Result(
        String workload,
        String unit,
        double qspace,
        String other,
        double otherFigure,
        double target,
        boolean lessIsBetter) {
    static final String HEADER =
            "| Workload | QSpace | Against | Ratio | Target | Met |\n|---|---:|---:|---:|---:|---|";

    static Result rate(String workload, double qspace, String other, double otherFigure, double target) {
        return new Result(workload, "/s", qspace, other, otherFigure, target, false);
    }

    static Result cost(String workload, String unit, double qspace, String other, double otherFigure, double target) {
        return new Result(workload, unit, qspace, other, otherFigure, target, true);
    }

    double ratio() {
        return qspace / otherFigure;
    }

    /** Returns how many times better QSpace is. */
    double advantage() {
        return lessIsBetter ? 1 / ratio() : ratio();
    }

    @Override
    public String toString() {
        boolean met = lessIsBetter ? ratio() <= target : ratio() >= target;
        String verdict = Double.isNaN(target)
                ? " | "
                : "%s %s | %s".formatted(lessIsBetter ? "at most" : "at least", format(target), met ? "Yes" : "**No**");
        return "| %s | %s%s | %s %s%s | %s | %s |"
                .formatted(workload, format(qspace), unit, other, format(otherFigure), unit, format(ratio()), verdict);
    }

    static String format(double figure) {
        return String.format(Locale.ROOT, figure >= 100 ? "%,.0f" : figure >= 10 ? "%.1f" : "%.2f", figure);
    }
}
