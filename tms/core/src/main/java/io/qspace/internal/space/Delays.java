package io.qspace.internal.space;

import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Explains the messages that wait for a time: their sender's, or a retry's. */
record Delays(Inquiry inquiry) {
    /** Selects those that have been delivered before. */
    private static final String RETRIES = "JMSRedelivered";

    List<Finding> findings() {
        return Stream.concat(finding(true).stream(), finding(false).stream()).toList();
    }

    /** Says how an entry's deliveries have gone. */
    static String history(Inquiry inquiry, Entry entry) {
        Engine engine = inquiry.engine();
        long allowed = entry.queue().definition().get(QueueAttributes.BOTHRESH);
        String subject = inquiry.message().isPresent() ? "It" : inquiry.idOf(entry);
        String cause = engine.guard
                .call(() -> engine.lastFailures
                        .of(entry)
                        .map(own -> "The last failure: " + own)
                        .or(() -> engine.lastFailures
                                .latestOn(entry.queue())
                                .map(other -> "The last failure on this queue: " + other)))
                .orElse("The cause is in the consumer's log; the space keeps it only until a restart.");
        return "%s has failed %s%s. %s"
                .formatted(
                        subject,
                        Wording.count(entry.attempts().failed(), "time"),
                        allowed == 0 ? ", with no limit" : " of " + allowed + " allowed",
                        cause);
    }

    private Optional<Finding> finding(boolean retries) {
        Supplier<Stream<Entry>> delayed = () -> inquiry.entries(Census.Standing.DELAYED)
                .filter(entry -> (entry.attempts().next() > 1) == retries);
        return delayed.get()
                .min(Comparator.comparingLong(entry -> entry.terms().availableAt()))
                .map(next -> finding(retries, delayed.get().count(), next));
    }

    private Finding finding(boolean retries, long count, Entry next) {
        String due = (count == 1 ? " until " : ", the first until ")
                + inquiry.time(next.terms().availableAt());
        if (retries) {
            return Finding.of(
                    Cause.AWAITING_RETRY,
                    count,
                    "%s waiting for a retry%s. %s".formatted(inquiry.are(count), due, history(inquiry, next)),
                    release("Once the cause is mended, retry now", RETRIES));
        }
        return Finding.of(
                Cause.NOT_YET_DUE,
                count,
                "%s not yet due: delayed%s.".formatted(inquiry.are(count), due),
                release("If that is a mistake, deliver now", "NOT " + RETRIES));
    }

    private Remedy release(String purpose, String selector) {
        return inquiry.message().isPresent()
                ? inquiry.remedy(purpose, "release")
                : inquiry.remedy(purpose, "release", "--selector", selector);
    }
}
