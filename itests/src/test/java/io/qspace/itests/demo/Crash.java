package io.qspace.itests.demo;

import static io.qspace.example.bank.Answer.Status.APPLIED;
import static io.qspace.example.bank.Answer.Status.REJECTED;

import io.qspace.example.bank.Transfer;
import io.qspace.itests.harness.Tripwire;

/**
 * One kill, with two transactions frozen in place for it: a transfer whose QSpace branch is prepared, and a rejection.
 * The places rest on the transaction manager going through its resources in the order in which they joined.
 *
 * @param noticesAtDeath how many notices of the rejection the space must hold when the server dies
 */
record Crash(
        String moment,
        Transfer prepared,
        Tripwire preparedAt,
        Transfer rejected,
        Tripwire rejectedAt,
        int noticesAtDeath) {

    /**
     * The service's transaction has prepared QSpace and then PostgreSQL, and recovery must roll both back. The
     * rejection has made its debit, and has yet to learn of the overdraft.
     */
    static Crash beforeTheDecision() {
        Transfer prepared = Plan.apart("undecided", APPLIED);
        Transfer rejected = Plan.apart("rejecting", REJECTED);
        return new Crash(
                "before the decision to commit",
                prepared,
                Tripwire.after("PREPARE TRANSACTION", "insert into ledger", prepared.from()),
                rejected,
                Tripwire.after("update accounts", "insert into ledger", rejected.from()),
                0);
    }

    /**
     * The teller's transaction is logged as committed, neither resource has been told, and recovery must commit both.
     * The rejection has rolled back in QSpace, and not yet in PostgreSQL.
     */
    static Crash afterTheDecision() {
        Transfer prepared = Plan.apart("decided", APPLIED);
        Transfer rejected = Plan.apart("rejected", REJECTED);
        return new Crash(
                "after the decision to commit",
                prepared,
                Tripwire.before("COMMIT PREPARED", "insert into orders", prepared.from()),
                rejected,
                Tripwire.before("ROLLBACK", "insert into ledger", rejected.from()),
                1);
    }
}
