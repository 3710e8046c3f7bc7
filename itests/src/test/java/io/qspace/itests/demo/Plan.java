package io.qspace.itests.demo;

import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The transfers to submit. Each is either tiny or larger than all the money there is, so its proper end does not depend
 * on the order in which they run.
 */
final class Plan {
    static final long OPENING_CENTS = 100_000_000;
    private static final long TOO_MUCH = 1_000 * OPENING_CENTS;
    private static final int ACCOUNTS = 50;
    private static final int OVERDRAWS_EVERY = 10;
    private static final int FAILS_EVERY = 20;

    private Plan() {}

    static List<Transfer> everydayTransfers(int count) {
        Random random = new Random(count);
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> {
                    int from = random.nextInt(ACCOUNTS);
                    int to = (from + 1 + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS;
                    long cents = number % OVERDRAWS_EVERY == 0 ? TOO_MUCH : 1 + random.nextInt(10_000);
                    return new Transfer("t" + number, "account" + from, "account" + to, cents);
                })
                .toList();
    }

    /** Picks those whose first attempt is to fail. They start at the first, so none of them is an overdraft. */
    static List<Transfer> failingOnce(List<Transfer> everyday) {
        return IntStream.iterate(0, i -> i < everyday.size(), i -> i + FAILS_EVERY)
                .mapToObj(everyday::get)
                .toList();
    }

    /** Returns a transfer between accounts of its own, so that it blocks no other while it is frozen. */
    static Transfer apart(String id, Status end) {
        return new Transfer(id, "payer-of-" + id, "payee-of-" + id, end == Status.APPLIED ? 100 : TOO_MUCH);
    }

    static Status properEnd(Transfer transfer) {
        return transfer.cents() == TOO_MUCH ? Status.REJECTED : Status.APPLIED;
    }
}
