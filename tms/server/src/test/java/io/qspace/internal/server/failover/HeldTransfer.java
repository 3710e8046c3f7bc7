package io.qspace.internal.server.failover;

import io.qspace.internal.server.failover.History.Answer;
import io.qspace.testing.Background;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A transfer that is prepared in the space and in the database, and waits for the vote of a third, idle resource. */
final class HeldTransfer {
    private final CompletableFuture<Optional<Xid>> asked = new CompletableFuture<>();
    private final CompletableFuture<Integer> vote = new CompletableFuture<>();
    private final Background<Answer> sender;

    private HeldTransfer(Bank bank) {
        XAResource idle = (XAResource) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {XAResource.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "prepare" -> {
                        asked.complete(Optional.of((Xid) arguments[0]));
                        yield vote.join();
                    }
                    case "isSameRM", "equals" -> self == arguments[0];
                    case "setTransactionTimeout" -> false;
                    case "hashCode", "getTransactionTimeout" -> 0;
                    case "toString" -> "an idle resource";
                    default -> null;
                });
        sender = Background.run(() -> {
            try {
                return bank.sendWith(idle);
            } finally {
                asked.complete(Optional.empty());
            }
        });
    }

    /** Empty if the transfer failed before it was prepared. */
    static Optional<HeldTransfer> send(Bank bank) {
        HeldTransfer held = new HeldTransfer(bank);
        return held.asked.join().map(prepared -> held);
    }

    boolean isOf(Xid branch) {
        return Arrays.equals(asked.join().orElseThrow().getGlobalTransactionId(), branch.getGlobalTransactionId());
    }

    /** Lets the transaction commit, and returns what its sender is told. */
    Answer release() {
        vote.complete(XAResource.XA_RDONLY);
        return sender.result();
    }
}
