package io.qspace.internal.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.BranchReport;
import io.qspace.internal.server.tool.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "tx",
        description = {
            "Lists a space's XA branches, or settles one without its coordinator.",
            "That is a heuristic decision: first find out what the transaction's other resources did."
        },
        footer = {
            "%nExamples: qspace tx /var/lib/payments",
            "          qspace tx /var/lib/payments commit 131077:00ff:01"
        })
final class TxCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "list (the default), commit, rollback or forget.")
    private String action = "list";

    @Parameters(index = "2", arity = "0..1", paramLabel = "XID", description = "The branch, as it is listed.")
    private @Nullable String xid;

    @Option(names = "--json", description = "Lists as a JSON array.")
    private boolean json;

    @Override
    public Integer call() throws XAException {
        switch (action) {
            case "list" -> list();
            case "commit" -> force(true);
            case "rollback" -> force(false);
            case "forget" -> forget();
            default -> throw console.misuse("'" + action + "' is no action; use list, commit, rollback or forget");
        }
        return Program.DONE;
    }

    private void list() {
        List<BranchReport> branches = space.use(session -> session.administer(new Command.ListBranches()))
                .branches();
        if (json) {
            JsonListing listing = new JsonListing(console.surroundings());
            branches.forEach(branch -> listing.add(jsonOf(branch)));
            listing.finish();
            return;
        }
        Instant now = Instant.now();
        for (BranchReport branch : branches) {
            console.println("%s  %s for %s  owner %s  %s%s"
                    .formatted(
                            branch.branch(),
                            branch.state(),
                            age(Duration.between(branch.since(), now)),
                            branch.owner(),
                            branch.contents(),
                            branch.inherited() ? "  waits for an operator" : ""));
        }
        console.println(Text.count(branches.size(), "branch", "branches"));
    }

    private static JsonObject jsonOf(BranchReport branch) {
        JsonObject json = new JsonObject();
        json.addProperty("xid", branch.branch().toString());
        json.addProperty("state", branch.state());
        json.addProperty("since", branch.since().toString());
        json.addProperty("owner", branch.owner());
        json.addProperty("waitsForOperator", branch.inherited());
        JsonArray queues = new JsonArray();
        for (Command.QueueWork work : branch.contents()) {
            JsonObject queue = new JsonObject();
            queue.addProperty("queue", work.queue());
            queue.addProperty("enqueues", work.enqueues());
            queue.addProperty("dequeues", work.dequeues());
            queues.add(queue);
        }
        json.add("queues", queues);
        return json;
    }

    private void force(boolean commit) {
        Command.ForceOutcome command = new Command.ForceOutcome(branch(), commit);
        space.use(session -> session.administer(command));
        console.println("%s branch %s. It stays listed until it is forgotten"
                .formatted(commit ? "Committed" : "Rolled back", command.branch()));
    }

    private void forget() throws XAException {
        BranchId branch = branch();
        space.use(session -> {
            session.xaForget(branch);
            return branch;
        });
        console.println("Forgot branch " + branch);
    }

    private BranchId branch() {
        if (xid == null) {
            throw console.misuse(action + " needs the XID of a branch; qspace tx SPACE lists them");
        }
        return BranchId.parse(xid)
                .orElseThrow(() -> console.misuse("'" + xid + "' is no XID; give one as it is listed"));
    }

    private static String age(Duration age) {
        long seconds = Math.max(0, age.toSeconds());
        return "%d:%02d:%02d".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
