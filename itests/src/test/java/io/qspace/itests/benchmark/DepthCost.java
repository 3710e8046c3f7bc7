package io.qspace.itests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.DoubleSummaryStatistics;
import org.apache.commons.io.file.PathUtils;

/**
 * The microseconds for an enqueue and a dequeue, in two JVMs that take turns until the deep one has made a checkpoint.
 * These are means, since a median would leave out that checkpoint and the collections that depth brings.
 */
record DepthCost(double shallow, double deep, double lastDepth) {
    private static final int LEAST_TURNS = 10;
    private static final int MOST_TURNS = 100;
    private static final String TURN = "cost 2000";

    /** Leaves the deep space in the directory, killed. */
    static DepthCost measure(Path directory, Scale.Backlog backlog, int depth)
            throws IOException, InterruptedException {
        Path other = directory.resolveSibling("scale-shallow");
        try (Jvm shallow = new Jvm(Benchmark.QSPACE, other, "1g");
                Jvm deep = new Jvm(Benchmark.QSPACE, directory, "1g")) {
            shallow.ask("shallow");
            shallow.freeze();
            deep.ask("shallow");
            deep.ask(backlog + " " + depth);
            FileTime checkpointed = Scale.lastCheckpointIn(directory);
            DoubleSummaryStatistics shallowCosts = new DoubleSummaryStatistics();
            DoubleSummaryStatistics deepCosts = new DoubleSummaryStatistics();
            double lastDepth = depth;
            while (deepCosts.getCount() < LEAST_TURNS
                    || Scale.lastCheckpointIn(directory).equals(checkpointed)) {
                if (deepCosts.getCount() == MOST_TURNS) {
                    throw new IllegalStateException("The deep space made no checkpoint");
                }
                double[] costAndDepth = takeTurn(deep);
                deepCosts.accept(costAndDepth[0]);
                lastDepth = costAndDepth[1];
                shallowCosts.accept(takeTurn(shallow)[0]);
            }
            return new DepthCost(shallowCosts.getAverage(), deepCosts.getAverage(), lastDepth);
        } finally {
            PathUtils.deleteDirectory(other);
        }
    }

    private static double[] takeTurn(Jvm jvm) throws IOException, InterruptedException {
        jvm.thaw();
        double[] figures = jvm.ask(TURN);
        jvm.freeze();
        return figures;
    }
}
