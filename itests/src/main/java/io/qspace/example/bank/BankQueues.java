package io.qspace.example.bank;

import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueSpace;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;

/** Names the bank's queues, and defines the one that deploying {@link TransferService} does not. */
@Singleton
@Startup
public class BankQueues {
    public static final String TRANSFER = "TRANSFER";
    public static final String ANSWERS = "ANSWERS";

    @Resource(lookup = "java:/qspace/QueueSpace")
    private QueueSpace space;

    @PostConstruct
    void define() {
        try (var queues = space.connect()) {
            queues.define(QueueDefinition.named(ANSWERS));
        }
    }
}
