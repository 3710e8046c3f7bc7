package io.qspace.itests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** One provider's JVM. It takes a command a line, and answers each with a line of figures. */
public final class Contestant {
    static final String ANSWER = "figures";

    private final String name;
    private final Path directory;
    private Workloads workloads;
    private Ledger backlog;
    private Scale scale;

    private Contestant(String name, Path directory) {
        this.name = name;
        this.directory = directory;
    }

    /** The arguments are the provider's name and its directory. */
    public static void main(String[] arguments) throws Exception {
        // At INFO, Artemis writes an audit line for every message.
        Logger.getLogger("").setLevel(Level.WARNING);
        Contestant contestant = new Contestant(arguments[0], Path.of(arguments[1]));
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try {
            for (String line = commands.readLine(); line != null; line = commands.readLine()) {
                String[] words = line.split(" ", -1);
                double[] figures = contestant.obey(
                        words[0],
                        Stream.of(words).skip(1).mapToInt(Integer::parseInt).toArray());
                System.out.println(
                        Arrays.stream(figures).mapToObj(figure -> " " + figure).collect(joining("", ANSWER, "")));
            }
        } catch (Exception | Error e) {
            Logger.getGlobal().log(Level.SEVERE, "The command failed", e);
        }
        // A provider's threads would keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    private double[] obey(String command, int[] numbers) throws Exception {
        return switch (command) {
            case "start" -> start(false);
            case "startForBacklog" -> start(true);
            case "serve" -> serve(numbers[0]);
            case "connect" -> connect(numbers[0]);
            case "send" -> new double[] {workloads.send(numbers[0], numbers[1])};
            case "xaMove" -> new double[] {workloads.xaMove(numbers[0], numbers[1])};
            case "batches" -> new double[] {workloads.batches(numbers[0])};
            case "roundTrips" -> percentiles(workloads.roundTrips(numbers[0]), 0.5, 0.99);
            case "selectById" -> new double[] {workloads.selectById(numbers[0], numbers[1])};
            case "fill" -> new double[] {workloads.fill("DEEP", numbers[0], false)};
            case "restart" -> restart(numbers[0]);
            case "drain" -> new double[] {workloads.drain("DEEP", backlog)};
            default -> {
                scale = scale == null ? new Scale(directory) : scale;
                yield scale.obey(command, numbers);
            }
        };
    }

    static double[] percentiles(double[] sorted, double... fractions) {
        return Arrays.stream(fractions)
                .map(fraction -> sorted[(int) Math.min(sorted.length - 1L, (long) (fraction * sorted.length))])
                .toArray();
    }

    static double retainedMebibytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / (double) (1 << 20);
    }

    private double[] start(boolean forBacklog) throws Exception {
        workloads = new Workloads(Provider.start(name, directory, forBacklog));
        return new double[0];
    }

    private double[] serve(int port) throws Exception {
        Provider.serve(name, directory, port);
        return new double[0];
    }

    private double[] connect(int port) {
        workloads = new Workloads(Provider.connect(name, port));
        return new double[0];
    }

    /** Returns the seconds until the first receive, and the heap then retained. */
    private double[] restart(int messages) throws Exception {
        backlog = new Ledger(messages);
        long start = System.nanoTime();
        start(true);
        workloads.receiveOne("DEEP", backlog);
        return new double[] {(System.nanoTime() - start) / 1e9, retainedMebibytes()};
    }
}
