package io.qspace.internal.server.qmadmin;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.BranchReport;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.util.List;

/** The commands on XA branches. */
final class TransactionVerbs {
    private static final Parameter<Long> INDEX =
            Parameter.required("tranindex", "Transaction index", Values.number("The index", 0, Integer.MAX_VALUE));

    static final List<Verb> ALL = List.of(
            Verb.of(
                    "qprinttrans qpt",
                    "Lists the transactions, each with an index.",
                    TransactionVerbs::list,
                    Trait.NEEDS_SPACE),
            settling("qcommittrans qcommit", "Commits a prepared transaction without its coordinator.", true),
            settling("qaborttrans qabort", "Rolls back a prepared transaction without its coordinator.", false));

    private TransactionVerbs() {}

    private static void list(Context context, Arguments arguments) throws IOException {
        context.transactions =
                context.space().administer(new Command.ListBranches()).branches();
        int index = 0;
        for (BranchReport branch : context.transactions) {
            context.screen.print("Index %d: %s  %s since %s  %s"
                    .formatted(
                            index++, branch.branch(), branch.state(), Times.shown(branch.since()), branch.contents()));
        }
        context.screen.print(Text.count(index, "transaction", "transactions"));
    }

    private static Verb settling(String names, String summary, boolean commit) {
        Verb.Action action = (context, arguments) -> {
            int index = arguments.get(INDEX).intValue();
            if (index >= context.transactions.size()) {
                throw new Refusal(
                        arguments.placeOf(INDEX),
                        "qprinttrans has listed no transaction " + index + "; run it, and take an index from there");
            }
            BranchId branch = context.transactions.get(index).branch();
            context.space().administer(new Command.ForceOutcome(branch, commit));
            context.screen.print("%s transaction %s. It stays listed until its coordinator, or qspace tx, forgets it"
                    .formatted(commit ? "Committed" : "Rolled back", branch));
        };
        return Verb.of(names, summary, action, Trait.NEEDS_SPACE, Trait.CHANGES, Trait.CONFIRMS)
                .taking(Verb.YES, INDEX);
    }
}
