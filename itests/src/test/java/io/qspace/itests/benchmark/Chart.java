package io.qspace.itests.benchmark;

import java.util.List;

/** Draws how many times better than Artemis QSpace is, a bar for each workload, on a logarithmic scale. */
final class Chart {
    private static final int ROW = 26;
    private static final int PARITY_X = 440;
    private static final int DECADE = 130;

    private Chart() {}

    static String svg(List<Result> results) {
        List<Result> rows = results.stream()
                .filter(result -> result.other().equals(Benchmark.ARTEMIS))
                .toList();
        int height = ROW * (rows.size() + 2);
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="900" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="%d" y="18" font-weight="bold">Times better than tuned Artemis (logarithmic)</text>
                """.formatted(height, PARITY_X));
        for (int i = 0; i < rows.size(); i++) {
            int y = ROW * (i + 1) + 4;
            long length = Math.round(DECADE * Math.log10(rows.get(i).advantage()));
            svg.append("""
                    <text x="10" y="%d">%s</text>
                    <rect x="%d" y="%d" width="%d" height="18" fill="%s"/>
                    <text x="%d" y="%d">%sx</text>
                    """.formatted(
                            y + 14,
                            rows.get(i).workload(),
                            PARITY_X + Math.min(length, 0),
                            y,
                            Math.abs(length),
                            length < 0 ? "#c0392b" : "#2471a3",
                            PARITY_X + Math.max(length, 0) + 6,
                            y + 14,
                            Result.format(rows.get(i).advantage())));
        }
        return svg + "<path d=\"M%d %dV%d\" stroke=\"#333\"/>\n</svg>\n".formatted(PARITY_X, ROW, height - ROW + 4);
    }
}
