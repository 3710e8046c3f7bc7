package io.qspace.itests.demo;

import static io.qspace.example.bank.Answer.Status.APPLIED;
import static io.qspace.example.bank.Answer.Status.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.example.bank.Transfer;
import io.qspace.itests.demo.Audit.Verdict;
import io.qspace.itests.demo.Evidence.Answered;
import io.qspace.itests.demo.Evidence.Posting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test spoils sound books in one way. */
class AuditTest {
    private final Transfer rent = Plan.apart("rent", APPLIED);
    private final Transfer yacht = Plan.apart("yacht", REJECTED);
    private final Answered rentPaid = new Answered("rent", APPLIED);
    private final Answered yachtRefused = new Answered("yacht", REJECTED);

    private final List<String> orders = new ArrayList<>(List.of("rent", "yacht"));
    private final List<Answered> answers = new ArrayList<>(List.of(rentPaid, yachtRefused));
    private final List<Posting> ledger = new ArrayList<>();
    private final Map<String, Long> balances = new HashMap<>();
    private final List<String> unprocessed = new ArrayList<>();
    private final List<String> inDoubt = new ArrayList<>();

    @BeforeEach
    void payTheRent() {
        post(rent);
    }

    @Test
    void soundBooksBalance() {
        assertThat(audit().problems()).isEmpty();
        assertThat(audit().count(Verdict.APPLIED)).isOne();
        assertThat(audit().count(Verdict.REJECTED)).isOne();
    }

    @Test
    void aTransferPostedTwiceIsDuplicatedThoughTheMoneyAddsUp() {
        post(rent);
        assertFinds(Verdict.DUPLICATED, "rent");
    }

    @Test
    void aSecondOrderIsADuplicate() {
        orders.add("rent");
        assertFinds(Verdict.DUPLICATED, "rent");
    }

    @Test
    void aSecondNoticeIsADuplicate() {
        answers.add(yachtRefused);
        assertFinds(Verdict.DUPLICATED, "yacht");
    }

    @Test
    void anAnsweredRequestThatIsStillQueuedIsADuplicate() {
        unprocessed.add("rent");
        assertFinds(Verdict.DUPLICATED, "rent");
    }

    @Test
    void aTransferAnsweredButNotPostedIsLost() {
        ledger.clear();
        balances.clear();
        assertFinds(Verdict.LOST, "rent");
    }

    @Test
    void aTransferWithNoAnswerIsLost() {
        answers.remove(yachtRefused);
        assertFinds(Verdict.LOST, "yacht");
    }

    @Test
    void aTransferWithNoOrderIsLost() {
        orders.remove("rent");
        assertFinds(Verdict.LOST, "rent");
    }

    @Test
    void aRejectionThatLeftPostingsIsWrong() {
        post(yacht);
        assertFinds(Verdict.WRONG, "yacht");
    }

    @Test
    void rejectingAnAffordableTransferIsWrong() {
        ledger.clear();
        balances.clear();
        answers.set(0, new Answered("rent", REJECTED));
        assertFinds(Verdict.WRONG, "rent");
    }

    @Test
    void postingAnotherAmountIsWrong() {
        ledger.clear();
        balances.clear();
        post(new Transfer("rent", rent.from(), rent.to(), rent.cents() + 1));
        assertFinds(Verdict.WRONG, "rent");
    }

    @Test
    void aBalanceThatDiffersFromTheLedgerIsFound() {
        balances.merge(rent.to(), 1L, Long::sum);
        assertThat(audit().problems()).singleElement().asString().contains(rent.to());
    }

    @Test
    void aTransferThatNobodyAskedForIsFound() {
        post(Plan.apart("stray", APPLIED));
        assertThat(audit().problems()).singleElement().asString().contains("Nobody asked", "stray");
    }

    @Test
    void aBranchLeftInDoubtIsFound() {
        inDoubt.add("1:ab:cd");
        assertThat(audit().problems()).containsExactly("Still in doubt: 1:ab:cd");
    }

    private void assertFinds(Verdict verdict, String transfer) {
        assertThat(audit().count(verdict)).isOne();
        assertThat(audit().problems()).singleElement().asString().startsWith(transfer + " is " + verdict);
    }

    private void post(Transfer transfer) {
        Map.of(transfer.from(), -transfer.cents(), transfer.to(), transfer.cents())
                .forEach((account, cents) -> {
                    ledger.add(new Posting(transfer.id(), account, cents));
                    balances.put(account, balances.getOrDefault(account, Plan.OPENING_CENTS) + cents);
                });
    }

    private Audit audit() {
        return new Audit(List.of(rent, yacht), new Evidence(orders, ledger, balances, answers, unprocessed, inDoubt));
    }
}
