package io.qspace.internal.server.failover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What clients were told about their transfers, and the check of that against what the space and the database hold. */
final class History {
    enum Answer {
        ACKNOWLEDGED,
        REFUSED,
        UNKNOWN
    }

    /**
     * What is left at the end.
     *
     * @param debits the transfers whose senders wrote a row with them
     * @param credits those whose receivers did
     * @param receipts those for which the receivers enqueued a receipt
     */
    record Remains(List<String> debits, List<String> credits, List<String> receipts, List<String> inDoubt) {}

    private record Sending(Answer answer, boolean withDebit) {}

    private final Map<String, Sending> sent = new ConcurrentHashMap<>();
    private final Queue<String> delivered = new ConcurrentLinkedQueue<>();

    void sent(String transfer, Answer answer, boolean withDebit) {
        sent.put(transfer, new Sending(answer, withDebit));
    }

    /** Notes that a receiver's commit was acknowledged. */
    void delivered(String transfer) {
        delivered.add(transfer);
    }

    int deliveries() {
        return delivered.size();
    }

    long count(Answer answer) {
        return sent.values().stream().filter(each -> each.answer() == answer).count();
    }

    /** Returns the broken promises, once every transfer has had the time to be delivered. */
    List<String> faults(Remains remains) {
        Map<String, Long> debits = counts(remains.debits());
        Map<String, Long> credits = counts(remains.credits());
        Map<String, Long> receipts = counts(remains.receipts());
        Map<String, Long> deliveries = counts(delivered);
        Set<String> transfers = new TreeSet<>(sent.keySet());
        Stream.of(debits, credits, receipts, deliveries).forEach(each -> transfers.addAll(each.keySet()));

        List<String> faults = new ArrayList<>();
        for (String transfer : transfers) {
            Sending sending = sent.getOrDefault(transfer, new Sending(Answer.REFUSED, false));
            long debited = debits.getOrDefault(transfer, 0L);
            long credited = credits.getOrDefault(transfer, 0L);
            long receipted = receipts.getOrDefault(transfer, 0L);
            long acknowledged = deliveries.getOrDefault(transfer, 0L);
            if (LongStream.of(debited, credited, receipted, acknowledged).anyMatch(times -> times > 1)) {
                faults.add(transfer + " was doubled");
            } else if (credited == 0 && (sending.answer() == Answer.ACKNOWLEDGED || debited + acknowledged > 0)) {
                faults.add(transfer + " was lost");
            } else if (credited == 1 && sending.answer() == Answer.REFUSED) {
                faults.add(transfer + " was refused, and yet delivered");
            } else if (receipted != credited || (sending.withDebit() && debited != credited)) {
                faults.add(transfer + " was committed in part");
            }
        }
        remains.inDoubt().forEach(branch -> faults.add(branch + " is in doubt"));
        return faults;
    }

    private static Map<String, Long> counts(Collection<String> transfers) {
        return transfers.stream().collect(Collectors.groupingBy(transfer -> transfer, Collectors.counting()));
    }
}
