package io.qspace.internal.server;

import com.google.gson.JsonObject;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.ReplicaCommand.MemberStatus;
import io.qspace.internal.port.ReplicaCommand.Members;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "replica",
        description = {
            "Lists the members of a replicated space, hands over the lead, or removes a member.",
            "To add a member, start it on an empty directory with qspace serve --replica."
        },
        footer = {
            "%nExamples: qspace replica /var/lib/payments",
            "          qspace replica qspace://a:1414,b:1414,c:1414 handover b"
        })
final class MembersCommand implements Callable<Integer> {
    private static final String ROW = "%-12s %-22s %-9s %8s %10s";

    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "status (the default), handover or remove.")
    private String action = "status";

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "ID",
            description = "The member to remove, or to take the lead; by default, the one that is least behind.")
    private @Nullable String member;

    @Option(names = "--json", description = "Lists as a JSON array.")
    private boolean json;

    @Override
    public Integer call() {
        ReplicaCommand command = command();
        Members members = space.use(session -> session.administer(command));
        if (json) {
            JsonListing listing = new JsonListing(console.surroundings());
            members.members().forEach(each -> listing.add(jsonOf(each)));
            listing.finish();
        } else {
            print(members);
        }
        return Program.DONE;
    }

    private ReplicaCommand command() {
        Optional<String> named = Optional.ofNullable(member);
        return switch (action) {
            case "status" -> new ReplicaCommand.DescribeMembers();
            case "handover" -> new ReplicaCommand.HandOver(named);
            case "remove" ->
                new ReplicaCommand.RemoveMember(named.orElseThrow(() -> console.misuse("Name the member to remove")));
            default -> throw console.misuse("'" + action + "' is no action; use status, handover or remove");
        };
    }

    private void print(Members members) {
        console.println(ROW.formatted("MEMBER", "ADDRESS", "ROLE", "LAG", "HEARD"));
        for (MemberStatus each : members.members()) {
            console.println(ROW.formatted(
                    each.id(),
                    each.address(),
                    each.role(),
                    each.lag().map(String::valueOf).orElse("-"),
                    each.silence().map(silence -> silence.toMillis() + " ms").orElse("-")));
        }
        console.println("As member %s sees it, in term %d, with entry %d committed"
                .formatted(members.seenBy(), members.term(), members.committed()));
    }

    private static JsonObject jsonOf(MemberStatus member) {
        JsonObject json = new JsonObject();
        json.addProperty("id", member.id());
        json.addProperty("address", member.address());
        json.addProperty("role", member.role().name());
        member.lag().ifPresent(lag -> json.addProperty("lag", lag));
        member.silence().ifPresent(silence -> json.addProperty("silenceMillis", silence.toMillis()));
        return json;
    }
}
