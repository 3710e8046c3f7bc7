package io.qspace.internal.server.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.server.failover.History.Answer;
import io.qspace.internal.server.failover.History.Remains;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The checker finds each fault that is planted in a sound history. */
class HistoryTest {
    private final History history = new History();
    private final List<String> debits = new ArrayList<>(List.of("paid", "unsure"));
    private final List<String> credits = new ArrayList<>(debits);
    private final List<String> receipts = new ArrayList<>(debits);
    private final List<String> inDoubt = new ArrayList<>();

    @BeforeEach
    void recordASoundHistory() {
        history.sent("paid", Answer.ACKNOWLEDGED, true);
        history.sent("unsure", Answer.UNKNOWN, true);
        history.sent("vanished", Answer.UNKNOWN, true);
        history.sent("refused", Answer.REFUSED, false);
        history.delivered("paid");
        assertThat(faults()).isEmpty();
    }

    @Test
    void anAcknowledgedMessageThatNeverArrives() {
        history.sent("planted", Answer.ACKNOWLEDGED, false);
        assertThat(faults()).containsExactly("planted was lost");
    }

    @Test
    void aDebitWhoseMessageNeverArrives() {
        debits.add("vanished");
        assertThat(faults()).containsExactly("vanished was lost");
    }

    @Test
    void aSecondCredit() {
        credits.add("unsure");
        assertThat(faults()).containsExactly("unsure was doubled");
    }

    @Test
    void aSecondAcknowledgedDelivery() {
        history.delivered("paid");
        assertThat(faults()).containsExactly("paid was doubled");
    }

    @Test
    void aRefusedMessageThatArrives() {
        credits.add("refused");
        receipts.add("refused");
        assertThat(faults()).containsExactly("refused was refused, and yet delivered");
    }

    @Test
    void aCreditWithNoReceiptOrNoDebit() {
        receipts.remove("paid");
        debits.remove("unsure");
        assertThat(faults()).containsExactly("paid was committed in part", "unsure was committed in part");
    }

    @Test
    void aBranchInDoubt() {
        inDoubt.add("xid");
        assertThat(faults()).containsExactly("xid is in doubt");
    }

    private List<String> faults() {
        return history.faults(new Remains(debits, credits, receipts, inDoubt));
    }
}
