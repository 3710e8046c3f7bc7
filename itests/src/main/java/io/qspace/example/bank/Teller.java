package io.qspace.example.bank;

import static io.qspace.example.bank.BankQueues.ANSWERS;
import static io.qspace.example.bank.BankQueues.TRANSFER;

import io.qspace.api.Match;
import io.qspace.api.QueueSpace;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;

/** Takes orders and hands out answers. The container runs each method in a global transaction. */
@Stateless
public class Teller {
    @Resource(lookup = "java:/qspace/QueueSpace")
    private QueueSpace space;

    @Inject
    private Books books;

    /** Records the order and asks for it to be carried out: both happen, or neither. */
    public void submit(Transfer transfer) {
        books.recordOrder(transfer);
        try (var queues = space.connect()) {
            queues.enqueue(TRANSFER, Requests.write(transfer));
        }
    }

    /** Takes a transfer's answer off the queue, waiting for it if need be. */
    public Optional<Answer> collect(String transferId, Duration wait) {
        try (var queues = space.connect()) {
            return queues.dequeue(ANSWERS, Match.correlationId(transferId), wait)
                    .map(Answer::of);
        }
    }
}
