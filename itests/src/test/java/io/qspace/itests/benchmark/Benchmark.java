package io.qspace.itests.benchmark;

import static java.util.stream.Collectors.joining;

import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.Loopback;
import io.qspace.testing.Replicas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Compares QSpace with Artemis and with the disk, in one run. {@code docs/performance.md} gives the method. */
public final class Benchmark {
    static final String QSPACE = "QSpace";
    static final String ARTEMIS = "Artemis";

    private static final String LIMIT = "Limit";
    private static final double NO_TARGET = Double.NaN;
    private static final int ROUNDS = Integer.getInteger("benchmark.rounds", 5);
    private static final int WARM_UP_SECONDS = Integer.getInteger("benchmark.warmUpSeconds", 40);
    private static final List<String> WARM_UP = List.of(
            "send 1 1000",
            "send 16 5000",
            "xaMove 1 500",
            "xaMove 16 3000",
            "batches 20000",
            "roundTrips 500",
            "selectById 5000 1");

    /** Client and server share the processors, and single rounds stray far. */
    private static final int TCP_ROUNDS = 3 * ROUNDS;

    /** These also warm up, since code compiled for a shallower queue is compiled again. */
    private static final String TCP_SENDS = "send 1 5000";

    private static final String TCP_MOVES = "xaMove 16 15000";
    private static final String REPLICATED_SENDS = "send 16 20000";
    private static final String REPLICATED_MOVES = "xaMove 16 10000";

    private final Path run;
    private final List<Result> results = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** Something that gives figures, one round at a time. */
    private interface Measure {
        double[] round() throws IOException;
    }

    private Benchmark(Path run) {
        this.run = run;
    }

    /** The arguments name the parts to run. */
    public static void main(String[] parts) throws Exception {
        Benchmark benchmark = new Benchmark(Build.freshRun("benchmark"));
        System.out.println(Result.HEADER);
        for (String part : String.join(",", parts).split(",", -1)) {
            switch (part) {
                case "syncs" -> benchmark.countSyncs();
                case "embedded" -> benchmark.embedded();
                case "tcp" -> benchmark.tcp();
                case "replicated" -> benchmark.replicated();
                case "backlog" -> benchmark.backlog();
                case "wildfly" -> benchmark.wildFly();
                case "scale" -> benchmark.scale();
                case "idle" -> benchmark.idle();
                case "stalls" -> benchmark.stalls();
                default ->
                    throw new IllegalArgumentException("There is no part '" + part + "'; see docs/performance.md");
            }
        }
        benchmark.write();
    }

    private void countSyncs() throws Exception {
        for (String provider : List.of(QSPACE, ARTEMIS)) {
            note(new SyncCount(provider, run).describe());
        }
    }

    private void embedded() throws IOException {
        try (Jvm qspace = warmedUp(QSPACE);
                Jvm artemis = warmedUp(ARTEMIS)) {
            Measure limit = () -> new double[] {DiskLimit.syncsPerSecond(run, 1, 5_000)};
            Measure groupLimit = () -> new double[] {16 * DiskLimit.syncsPerSecond(run, 16, 2_000)};
            BiFunction<String, Jvm, Measure> asking = (command, jvm) -> () -> jvm.ask(command);
            Function<String, List<Measure>> both =
                    command -> List.of(asking.apply(command, qspace), asking.apply(command, artemis));

            rates("Durable send, 1 thread", both.apply("send 1 5000"), NO_TARGET, limit, 1, 0.8);
            rates("Durable send, 16 threads", both.apply("send 16 30000"), 3, groupLimit, 1, NO_TARGET);
            rates("XA move, 1 thread", both.apply("xaMove 1 2500"), NO_TARGET, limit, 2, 0.75);
            rates("XA move, 16 threads", both.apply("xaMove 16 15000"), 4, groupLimit, 2, NO_TARGET);
            double[][] batches = medians(both.apply("batches 100000"), ROUNDS);
            add(Result.rate("Batches of 100, sent then received", batches[0][0], ARTEMIS, batches[1][0], 3));
            double[][] trips = medians(both.apply("roundTrips 2000"), ROUNDS);
            add(Result.cost("Request and reply, p50", " \u00b5s", trips[0][0], ARTEMIS, trips[1][0], 0.6));
            add(Result.cost("Request and reply, p99", " \u00b5s", trips[0][1], ARTEMIS, trips[1][1], 0.5));
            double[][] selects = medians(both.apply("selectById 100000 2"), Math.min(ROUNDS, 3));
            add(Result.rate("Receive by correlation id, 100,000 deep", selects[0][0], ARTEMIS, selects[1][0], 100));
        }
    }

    private void tcp() throws IOException {
        try (Jvm qspaceServer = new Jvm(QSPACE, run.resolve("server-" + QSPACE), "2g");
                Jvm artemisServer = new Jvm(ARTEMIS, run.resolve("server-" + ARTEMIS), "2g");
                Jvm qspace = warmClientOf(QSPACE, qspaceServer);
                Jvm artemis = warmClientOf(ARTEMIS, artemisServer)) {
            compare("Over TCP: durable send, 1 thread", TCP_SENDS, qspace, artemis, 1.2);
            compare("Over TCP: XA move, 16 threads", TCP_MOVES, qspace, artemis, 2);
        }
    }

    /** The members are the packaged program, all three on this machine and its one disk. */
    private void replicated() throws IOException {
        List<String> options = Jvm.options("2g");
        try (var members = new Replicas(run.resolve("members"), Build.PROGRAM.toString(), options, Optional.empty());
                Jvm server = new Jvm(QSPACE, run.resolve("server-single"), "2g");
                Jvm single = new Jvm(QSPACE, run.resolve("client-single"), "2g");
                Jvm shared = new Jvm(QSPACE, run.resolve("client-replicated"), "2g")) {
            int port = Loopback.freePorts(1).get(0);
            server.ask("serve " + port);
            single.ask("connect " + port);
            shared.ask("connect " + members.portOf(members.awaitWhole()));
            List<String> warmUp = List.of(REPLICATED_SENDS, REPLICATED_MOVES);
            warmUp(single, warmUp);
            // Ratis's code runs once for each batch, so it takes longer to be compiled.
            warmUp(warmUp(shared, warmUp), warmUp);
            share("Three replicas: durable send, 16 threads", REPLICATED_SENDS, shared, single);
            share("Three replicas: XA move, 16 threads", REPLICATED_MOVES, shared, single);
        }
    }

    private void share(String workload, String command, Jvm replicated, Jvm single) throws IOException {
        double[][] rates = medians(List.of(() -> replicated.ask(command), () -> single.ask(command)), ROUNDS);
        add(Result.rate(workload, rates[0][0], "One server", rates[1][0], 1 / 3.0));
    }

    private void compare(String workload, String command, Jvm qspace, Jvm artemis, double target) throws IOException {
        double[][] rates = medians(List.of(() -> qspace.ask(command), () -> artemis.ask(command)), TCP_ROUNDS);
        add(Result.rate(workload, rates[0][0], ARTEMIS, rates[1][0], target));
    }

    private Jvm warmClientOf(String provider, Jvm server) throws IOException {
        int port = Loopback.freePorts(1).get(0);
        server.ask("serve " + port);
        Jvm client = new Jvm(provider, run.resolve("client-" + provider), "2g");
        client.ask("connect " + port);
        return warmUp(client, List.of(TCP_SENDS, TCP_MOVES));
    }

    private void rates(
            String workload, List<Measure> providers, double target, Measure limit, int syncsEach, double limitTarget)
            throws IOException {
        double[][] rates = medians(List.of(providers.get(0), providers.get(1), limit), ROUNDS);
        add(Result.rate(workload, rates[0][0], ARTEMIS, rates[1][0], target));
        add(Result.rate(workload, rates[0][0], LIMIT, rates[2][0] / syncsEach, limitTarget));
    }

    private void backlog() throws IOException {
        try (KilledBacklog qspace = new KilledBacklog(QSPACE, run);
                KilledBacklog artemis = new KilledBacklog(ARTEMIS, run)) {
            double[][] costs = medians(List.of(qspace::restart, artemis::restart), ROUNDS);
            add(Result.cost("1,000,000 queued, killed: first receive", " s", costs[0][0], ARTEMIS, costs[1][0], 0.5));
            add(Result.cost("1,000,000 queued, killed: retained heap", " MiB", costs[0][1], ARTEMIS, costs[1][1], 1));
        }
    }

    private void wildFly() throws Exception {
        try (InWildFly servers = new InWildFly(run)) {
            List<Measure> both = List.of(() -> servers.round(QSPACE), () -> servers.round(ARTEMIS));
            for (Measure server : both) {
                for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_SECONDS * 1e9; ) {
                    server.round();
                }
            }
            double[][] rates = medians(both, ROUNDS);
            add(Result.rate("WildFly: an MDB inserts a row and replies", rates[0][0], ARTEMIS, rates[1][0], 1.5));
        }
    }

    private void scale() throws IOException, InterruptedException {
        int depth = Integer.getInteger("benchmark.depth", 10_000_000);
        for (Scale.Backlog backlog : Scale.Backlog.values()) {
            Path directory = run.resolve("scale-" + backlog);
            String name =
                    String.format(Locale.ROOT, "%,d %s", depth, backlog.name().toLowerCase(Locale.ROOT));
            DepthCost cost = DepthCost.measure(directory, backlog, depth);
            add(Result.cost("Enqueue and dequeue, " + name, " \u00b5s", cost.deep(), "At 10,000", cost.shallow(), 1.5));
            if (backlog == Scale.Backlog.EXPIRED) {
                note("Of %s, %s were still to be removed at the end."
                        .formatted(name, Result.format(cost.lastDepth() - Scale.SHALLOW)));
            }
            if (backlog == Scale.Backlog.READY) {
                double[] restart = alone(directory, "reopen");
                if (restart[2] != depth) {
                    throw new IllegalStateException("The restart found " + restart[2] + " of " + depth + " messages");
                }
                note("With %s in a 1 GiB heap, the first dequeue after a kill took %s s, and %s MiB were retained."
                        .formatted(name, Result.format(restart[0]), Result.format(restart[1])));
            }
            PathUtils.deleteDirectory(directory);
        }
    }

    private void idle() throws IOException {
        double[] percent = alone(run.resolve("idle"), "idle 10000 1000 10");
        note("Idle, the JVM used %s%% of a core with 10,000 queues and 1,000 waiting consumers, and %s%% with none."
                .formatted(Result.format(percent[1]), Result.format(percent[0])));
    }

    private void stalls() throws IOException {
        double[] figures = alone(run.resolve("stalls"), "stalls 100000 200000");
        note(
                "Of 200,000 durable moves on a queue 100,000 deep, through %.0f checkpoints: p50 %s \u00b5s, p99 %s \u00b5s, p99.9 %s \u00b5s, worst %s \u00b5s."
                        .formatted(
                                figures[4],
                                Result.format(figures[0]),
                                Result.format(figures[1]),
                                Result.format(figures[2]),
                                Result.format(figures[3])));
    }

    private static double[] alone(Path directory, String command) throws IOException {
        try (Jvm jvm = new Jvm(QSPACE, directory, "1g")) {
            return jvm.ask(command);
        }
    }

    private Jvm warmedUp(String provider) throws IOException {
        Jvm jvm = new Jvm(provider, run.resolve(provider), "2g");
        jvm.ask("start");
        return warmUp(jvm, WARM_UP);
    }

    private static Jvm warmUp(Jvm jvm, List<String> commands) throws IOException {
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_SECONDS * 1e9; ) {
            for (String command : commands) {
                jvm.ask(command);
            }
        }
        return jvm;
    }

    /** Takes turns, so that a disk whose speed drifts favours no one. Returns each measure's median of each figure. */
    private static double[][] medians(List<Measure> measures, int rounds) throws IOException {
        double[][][] figures = new double[measures.size()][rounds][];
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < measures.size(); i++) {
                figures[i][round] = measures.get(i).round();
            }
        }
        return Stream.of(figures)
                .map(all -> IntStream.range(0, all[0].length)
                        .mapToDouble(k -> Stream.of(all)
                                .mapToDouble(one -> one[k])
                                .sorted()
                                .toArray()[rounds / 2])
                        .toArray())
                .toArray(double[][]::new);
    }

    private void add(Result result) {
        results.add(result);
        System.out.println(result);
    }

    private void note(String remark) {
        notes.add(remark);
        System.out.println("- " + remark);
    }

    private void write() throws IOException {
        String remarks = notes.stream().map(note -> "\n- " + note).collect(joining());
        Files.writeString(
                run.resolve("results.md"),
                results.stream().map(result -> "\n" + result).collect(joining("", Result.HEADER, "\n")) + remarks
                        + "\n");
        Files.writeString(run.resolve("performance.svg"), Chart.svg(results));
        System.out.println("The table and its chart are in " + run);
    }
}
