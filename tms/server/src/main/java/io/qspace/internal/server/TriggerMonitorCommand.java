package io.qspace.internal.server;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.server.trigger.TriggerMonitor;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "trigger-monitor",
        description = {
            "Starts the processes of triggers, and the commands of thresholds, until it is stopped.",
            "What runs comes from the space's definitions, as an argument list and with no shell."
        },
        footer = {
            "%nExamples: qspace trigger-monitor /var/lib/payments",
            "          qspace trigger-monitor /var/lib/payments -q BILLING.INITQ"
        })
final class TriggerMonitorCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "QUEUE",
            description = "An initiation queue, or " + BuiltIns.THRESHOLD_EVENT_QUEUE
                    + "; repeat it for more. By default, that and " + BuiltIns.INITIATION_QUEUE + ".")
    private List<String> queues = new ArrayList<>();

    @Option(
            names = "--max-running",
            paramLabel = "N",
            description = "How many programs may run at once; 16 by default.")
    private int maxRunning = 16;

    @Override
    public Integer call() throws InterruptedException {
        if (maxRunning < 1) {
            throw console.misuse("--max-running is " + maxRunning + "; give 1 or more");
        }
        List<String> watched = queues.isEmpty()
                ? List.of(BuiltIns.INITIATION_QUEUE, BuiltIns.THRESHOLD_EVENT_QUEUE)
                : queues.stream().distinct().toList();
        new TriggerMonitor(
                        space.url(),
                        watched,
                        maxRunning,
                        line -> console.println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + line))
                .run();
        return Program.DONE;
    }
}
