package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.delivery.Backoff;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import javax.transaction.xa.XAException;

/**
 * Rolls back the prepared branches that a container gave up on while their space was out of reach. Their messages would
 * stay hidden until its next recovery, which Payara runs only when it boots. Its monitor guards its state.
 */
final class LateRollbacks {
    private record Debt(SpaceUrl url, BranchId branch) {}

    private final Adapter adapter;
    private final List<Debt> debts = new ArrayList<>();
    private boolean working;

    LateRollbacks(Adapter adapter) {
        this.adapter = adapter;
    }

    void add(SpaceUrl url, BranchId branch) {
        synchronized (this) {
            debts.add(new Debt(url, branch));
            if (working) {
                return;
            }
            working = true;
        }
        try {
            adapter.inBackground(this::work);
        } catch (RejectedExecutionException e) {
            synchronized (this) {
                working = false;
            }
            Adapter.LOG.log(WARNING, () -> "Branch " + branch + " is left to recovery: " + e.getMessage());
        }
    }

    private void work() {
        for (long tries = 0; adapter.spaces().pause(Backoff.RECONNECT.after(tries)); tries++) {
            List<Debt> settled = owed().stream().filter(this::settle).toList();
            synchronized (this) {
                debts.removeAll(settled);
                working = !debts.isEmpty();
                if (!working) {
                    return;
                }
            }
        }
    }

    private synchronized List<Debt> owed() {
        return List.copyOf(debts);
    }

    /** Any answer settles it, since what the space refuses now it would refuse again. */
    private boolean settle(Debt debt) {
        try (Link link = adapter.openLink(debt.url)) {
            link.xaResource().rollback(debt.branch);
            return true;
        } catch (XAException e) {
            if (e.errorCode != XAException.XAER_RMFAIL && e.errorCode != XAException.XAER_NOTA) {
                Adapter.LOG.log(WARNING, () -> "Cannot roll back branch " + debt.branch + ": " + e.getMessage());
            }
            return e.errorCode != XAException.XAER_RMFAIL;
        } catch (QSpaceException stillDown) {
            return false;
        }
    }
}
