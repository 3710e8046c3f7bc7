package io.qspace.itests.demo;

import io.qspace.example.bank.Answer.Status;
import java.util.List;
import java.util.Map;

/**
 * What the database and the queues hold at the end.
 *
 * @param orders the transfer id of each row of {@code orders}
 * @param answers those that were collected by correlation id, and those still on their queue
 * @param unprocessed the transfer id of each message still on the request queue or the error queue
 * @param inDoubt the prepared branches left in either resource
 */
record Evidence(
        List<String> orders,
        List<Posting> ledger,
        Map<String, Long> balances,
        List<Answered> answers,
        List<String> unprocessed,
        List<String> inDoubt) {

    record Posting(String transfer, String account, long cents) {}

    record Answered(String transfer, Status status) {}
}
