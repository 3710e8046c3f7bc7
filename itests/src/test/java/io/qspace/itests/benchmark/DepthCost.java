package io.qspace.itests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/**
 * The microseconds for an enqueue and a dequeue, in two JVMs that take turns. These are means, since a median would
 * leave out the checkpoints and collections that depth brings.
 */
record DepthCost(double shallow, double deep) {
    private static final int TURNS = 10;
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
            double shallowSum = 0;
            double deepSum = 0;
            for (int turn = 0; turn < TURNS; turn++) {
                double[] costAndDepth = takeTurn(deep);
                if (costAndDepth[1] < depth / 4.0) {
                    throw new IllegalStateException("The queue is no longer deep: " + costAndDepth[1]);
                }
                deepSum += costAndDepth[0];
                shallowSum += takeTurn(shallow)[0];
            }
            return new DepthCost(shallowSum / TURNS, deepSum / TURNS);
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
