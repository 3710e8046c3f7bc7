package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;

import io.qspace.api.Match;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command.ForceOutcome;
import io.qspace.internal.port.ConsumerCommand.PauseConsumers;
import io.qspace.internal.port.ConsumerCommand.ResumeConsumers;
import io.qspace.internal.port.MessageCommand.DryRun;
import io.qspace.internal.port.MessageCommand.EditMessages;
import io.qspace.internal.port.MessageCommand.Replay;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.web.Exchange.Form;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;

/** What the page may change. The space checks the user's rights, and writes the audit trail under that user's name. */
record Changes(SpaceSession session) {
    Object make(String change, Form form) {
        if (change.equals("try-replay")) {
            return session.administer(new DryRun(replayIn(form)));
        }
        if (!form.optional("confirmed").orElse("").equals("yes")) {
            throw new Rebuff(HTTP_BAD_REQUEST, "The change was not confirmed, and was not made");
        }
        switch (change) {
            case "replay" -> {
                return session.administer(replayIn(form));
            }
            case "pause" -> session.administer(new PauseConsumers(form.required("queue")));
            case "resume" -> session.administer(new ResumeConsumers(form.required("queue")));
            case "commit" -> session.administer(new ForceOutcome(branchIn(form), true));
            case "rollback" -> session.administer(new ForceOutcome(branchIn(form), false));
            case "forget" -> forget(branchIn(form));
            default -> throw Routes.noSuchPath();
        }
        return Map.of();
    }

    private void forget(BranchId branch) {
        try {
            session.xaForget(branch);
        } catch (XAException e) {
            throw new Rebuff(HTTP_CONFLICT, String.valueOf(e.getMessage()));
        }
    }

    private static EditMessages replayIn(Form form) {
        return new EditMessages(
                form.required("queue"),
                Selection.of(Match.selector(form.required("selector"))),
                new Replay(List.of(form.required("origin"))));
    }

    private static BranchId branchIn(Form form) {
        return BranchId.parse(form.required("branch"))
                .orElseThrow(() -> new Rebuff(HTTP_BAD_REQUEST, "The branch is no XID; give one as it is listed"));
    }
}
