package io.qspace.itests.demo;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.groupingBy;

import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import io.qspace.itests.demo.Evidence.Answered;
import io.qspace.itests.demo.Evidence.Posting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Compares what customers asked for with the evidence. Each transfer gets exactly one verdict. */
final class Audit {
    enum Verdict {
        APPLIED,
        REJECTED,
        /** Its order, its answer or its postings are missing. */
        LOST,
        /** It has more than one order, answer or pair of postings, or was answered and is still queued. */
        DUPLICATED,
        /** It happened once, but wrongly: the other answer, other amounts, or a rejection that left postings. */
        WRONG
    }

    private final List<Verdict> verdicts = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    Audit(List<Transfer> asked, Evidence evidence) {
        var orders = byTransfer(evidence.orders(), identity());
        var ledger = byTransfer(evidence.ledger(), Posting::transfer);
        var answers = byTransfer(evidence.answers(), Answered::transfer);
        var unprocessed = byTransfer(evidence.unprocessed(), identity());
        for (Transfer transfer : asked) {
            Trail trail = new Trail(
                    take(orders, transfer).size(),
                    take(ledger, transfer),
                    take(answers, transfer).stream().map(Answered::status).toList(),
                    take(unprocessed, transfer).size());
            Verdict verdict = trail.judge(transfer);
            verdicts.add(verdict);
            if (verdict != Verdict.APPLIED && verdict != Verdict.REJECTED) {
                problems.add("%s is %s: %s".formatted(transfer.id(), verdict, trail));
            }
        }
        for (var strays : List.of(orders, ledger, answers, unprocessed)) {
            strays.values().forEach(stray -> problems.add("Nobody asked for " + stray));
        }
        evidence.inDoubt().forEach(branch -> problems.add("Still in doubt: " + branch));
        checkBalances(evidence);
    }

    long count(Verdict verdict) {
        return verdicts.stream().filter(verdict::equals).count();
    }

    /** Empty if and only if the books balance. */
    List<String> problems() {
        return List.copyOf(problems);
    }

    private void checkBalances(Evidence evidence) {
        Map<String, Long> moved = new HashMap<>();
        evidence.ledger().forEach(posting -> moved.merge(posting.account(), posting.cents(), Long::sum));
        evidence.balances().forEach((account, cents) -> {
            long expected = Plan.OPENING_CENTS + moved.getOrDefault(account, 0L);
            if (cents != expected) {
                problems.add("%s holds %d cents, but by the ledger %d".formatted(account, cents, expected));
            }
        });
    }

    private static <T> Map<String, List<T>> byTransfer(List<T> items, Function<T, String> transferOf) {
        return new HashMap<>(items.stream().collect(groupingBy(transferOf)));
    }

    private static <T> List<T> take(Map<String, List<T>> groups, Transfer transfer) {
        List<T> group = groups.remove(transfer.id());
        return group == null ? List.of() : group;
    }

    /** Every trace of one transfer. */
    private record Trail(int orders, List<Posting> postings, List<Status> answers, int unprocessed) {
        Verdict judge(Transfer transfer) {
            if (orders > 1 || postings.size() > 2 || answers.size() + unprocessed > 1) {
                return Verdict.DUPLICATED;
            }
            if (orders == 0 || answers.isEmpty() || (answers.contains(Status.APPLIED) && postings.size() < 2)) {
                return Verdict.LOST;
            }
            if (!answers.contains(Plan.properEnd(transfer))) {
                return Verdict.WRONG;
            }
            if (answers.contains(Status.REJECTED)) {
                return postings.isEmpty() ? Verdict.REJECTED : Verdict.WRONG;
            }
            Set<Posting> proper = Set.of(
                    new Posting(transfer.id(), transfer.from(), -transfer.cents()),
                    new Posting(transfer.id(), transfer.to(), transfer.cents()));
            return postings.containsAll(proper) ? Verdict.APPLIED : Verdict.WRONG;
        }
    }
}
