package io.qspace.internal.space;

import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.Census;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Explains the messages that unfinished transactions have dequeued, or have enqueued and not yet committed. */
record Holders(Inquiry inquiry) {
    /** A busy queue has many transactions, of which only the oldest can be the trouble. */
    private static final int MOST_NAMED = 5;

    List<Finding> findings() {
        Engine engine = inquiry.engine();
        List<Finding> findings = new ArrayList<>();
        long taken = engine.guard.call(() -> {
            findings.addAll(ofTransactions(engine, this::shareOf, inquiry.now()));
            return inquiry.message().isPresent()
                    ? findings.size()
                    : inquiry.queue().tally().taken();
        });
        long hidden = inquiry.entries(Census.Standing.HELD).count() - taken;
        if (hidden > 0) {
            findings.add(Finding.of(
                    Cause.HIDDEN,
                    hidden,
                    inquiry.are(hidden) + " on the way to a consumer or a channel, or hidden until the rest of the"
                            + " sender's transaction has committed. If that lasts, the cause may be damage.",
                    Remedy.of("Check the files", "verify")));
        }
        return findings;
    }

    /** What a transaction has of the thing in question, in messages and in words. */
    record Share(long messages, String words) {}

    /** Describes the oldest transactions that have a share. Channels explain their own batches. Under the lock. */
    static List<Finding> ofTransactions(Engine engine, Function<Unit, Share> shares, long now) {
        Map<Unit, Branch> branches = new HashMap<>();
        engine.branches.all().forEach(branch -> branches.put(branch.unit, branch));
        ToLongFunction<Unit> since = unit -> branches.containsKey(unit) ? branches.get(unit).since : unit.since;
        List<Map.Entry<Unit, Share>> oldestFirst = engine.units.unfinished().stream()
                .filter(unit -> branches.containsKey(unit) || (unit.isOpen() && !engine.shipments.has(unit)))
                .sorted(Comparator.comparingLong(since).thenComparingLong(unit -> unit.id))
                .map(unit -> Map.entry(unit, shares.apply(unit)))
                .filter(each -> each.getValue().messages() > 0)
                .toList();
        List<Finding> findings = new ArrayList<>();
        for (Map.Entry<Unit, Share> each : oldestFirst.subList(0, Math.min(MOST_NAMED, oldestFirst.size()))) {
            Branch branch = branches.get(each.getKey());
            findings.add(
                    branch == null
                            ? ofLocal(each.getKey(), each.getValue(), now)
                            : ofBranch(branch, each.getValue(), now, engine.state.isInherited(branch.unit.id)));
        }
        if (oldestFirst.size() > MOST_NAMED) {
            long messages = oldestFirst.stream()
                    .skip(MOST_NAMED)
                    .mapToLong(each -> each.getValue().messages())
                    .sum();
            findings.add(Finding.of(
                    Cause.IN_TRANSACTION,
                    messages,
                    "Younger transactions, %d of them, have %s more."
                            .formatted(oldestFirst.size() - MOST_NAMED, Wording.messages(messages)),
                    Remedy.of("List the global ones", "tx")));
        }
        return findings;
    }

    static Share shareOf(long dequeues, long enqueues) {
        String held = "holds " + Wording.messages(dequeues);
        String sent = "has sent " + Wording.messages(enqueues) + " that no one can see yet";
        return new Share(dequeues + enqueues, enqueues == 0 ? held : dequeues == 0 ? sent : held + ", and " + sent);
    }

    private Share shareOf(Unit unit) {
        if (inquiry.message().isPresent()) {
            boolean holds = inquiry.entries(Census.Standing.HELD).anyMatch(unit.dequeues::has);
            return new Share(holds ? 1 : 0, "holds it");
        }
        return unit.contents().stream()
                .filter(work -> work.queue().equals(inquiry.queue().name()))
                .map(work -> shareOf(work.dequeues(), work.enqueues()))
                .findFirst()
                .orElse(new Share(0, ""));
    }

    private static Finding ofLocal(Unit unit, Share share, long now) {
        return Finding.of(
                Cause.IN_TRANSACTION,
                share.messages(),
                ("Local transaction %d of user %s, open since %s, %s. It has no time limit, and ends when its"
                                + " application commits, rolls back or disconnects.")
                        .formatted(unit.id, unit.owner, Wording.time(unit.since, now), share.words()));
    }

    private static Finding ofBranch(Branch branch, Share share, long now, boolean inherited) {
        String name = "Transaction %s of user %s".formatted(branch.id, branch.unit.owner);
        String since = Wording.time(branch.since, now);
        if (branch.isUnprepared()) {
            return Finding.of(
                    Cause.IN_TRANSACTION,
                    share.messages(),
                    "%s, open since %s, %s. It times out at %s."
                            .formatted(name, since, share.words(), Wording.time(branch.deadline, now)),
                    Remedy.of("See all that it holds", "tx"));
        }
        String outlook = inherited
                ? "It came with a restore or salvage, so only an operator can settle it."
                : "Its coordinator settles it within moments or, after a crash, once it runs with recovery on."
                        + " Force it only if the coordinator's log is lost.";
        return Finding.of(
                Cause.IN_DOUBT,
                share.messages(),
                "%s, in doubt since %s, %s. %s".formatted(name, since, share.words(), outlook),
                Remedy.of("To force it, if its other resources committed", "tx", "commit", branch.id.toString()),
                Remedy.of("Or if they rolled back", "tx", "rollback", branch.id.toString()));
    }
}
