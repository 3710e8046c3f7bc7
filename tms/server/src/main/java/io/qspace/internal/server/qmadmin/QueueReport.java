package io.qspace.internal.server.qmadmin;

import static io.qspace.internal.model.QueueAttributes.BOTHRESH;
import static java.util.stream.Collectors.joining;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Level;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.Threshold;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.server.tool.Attachment;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** A queue in Tuxedo's terms, whichever tool made it. */
record QueueReport(ObjectReport report) {
    /** The queues whose messages only the space writes. */
    private static final Set<String> OWN_ACCOUNTS =
            Set.of(BuiltIns.AUDIT_QUEUE, BuiltIns.DEPTH_EVENT_QUEUE, BuiltIns.THRESHOLD_EVENT_QUEUE);

    /** Returns the queues that someone created, and those built-in ones that hold messages other than the space's own. */
    static List<QueueReport> listed(Attachment space) {
        return space.administer(new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, "*")).objects().stream()
                .map(QueueReport::new)
                .filter(queue -> !queue.report.builtIn()
                        || (queue.depth() > 0
                                && !OWN_ACCOUNTS.contains(
                                        queue.report.definition().name())))
                .toList();
    }

    long depth() {
        return status("CURDEPTH");
    }

    void print(Screen screen) throws IOException {
        Definition queue = report.definition();
        long nonPersistent = status("NPDEPTH");
        screen.print("Queue %s: %s (%d persistent, %d bytes; %d non-persistent, %d bytes)"
                .formatted(
                        queue.name(),
                        Text.messages(depth()),
                        depth() - nonPersistent,
                        status("CURBYTES"),
                        nonPersistent,
                        status("NPBYTES")));
        if (screen.verbose) {
            List<?> order = queue.get(QueueAttributes.SORTBY);
            screen.printField(
                    "Queue order", lowerCase(order.isEmpty() ? List.of(queue.get(QueueAttributes.MSGDLVSQ)) : order));
            screen.printField("Out-of-order enqueuing", Values.orNone(lowerCase(queue.get(QueueAttributes.OUTORDER))));
            screen.printField("Retries", queue.get(BOTHRESH) == 0 ? "unlimited" : queue.get(BOTHRESH) - 1);
            screen.printField(
                    "Retry delay in seconds",
                    queue.get(QueueAttributes.RETRYDLY).stream()
                            .map(QueueReport::seconds)
                            .collect(joining(",")));
            screen.printField("Default delivery", Values.persistence(queue.get(QueueAttributes.DEFPSIST)));
            screen.printField(
                    "Default expiration",
                    queue.get(QueueAttributes.DEFEXPRY)
                            .map(millis -> "+" + seconds(millis))
                            .orElse("none"));
            print(Threshold.MAIN, "Threshold", screen);
            if (queue.get(Threshold.NON_PERSISTENT.high()).isPresent()) {
                print(Threshold.NON_PERSISTENT, "Non-persistent", screen);
            }
        }
    }

    private void print(Threshold threshold, String label, Screen screen) throws IOException {
        Definition queue = report.definition();
        screen.printField(
                label + " high limit",
                queue.get(threshold.high()).map(Level::toString).orElse("none"));
        screen.printField(
                label + " low limit",
                queue.get(threshold.low()).map(Level::toString).orElse("none"));
        screen.printField(label + " command", Values.orNone(queue.get(threshold.command())));
    }

    private long status(String name) {
        return Long.parseLong(Objects.requireNonNull(report.status().get(name), name));
    }

    private static String lowerCase(List<?> words) {
        return words.stream().map(String::valueOf).collect(joining(",")).toLowerCase(Locale.ROOT);
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
    }
}
