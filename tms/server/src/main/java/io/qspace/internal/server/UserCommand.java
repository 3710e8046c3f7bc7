package io.qspace.internal.server;

import static io.qspace.internal.model.SecurityAttributes.GROUPS;
import static io.qspace.internal.model.SecurityAttributes.PASSWORD;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.mqsc.Catalog;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "user",
        description = {
            "Lists, adds, changes or removes a space's users.",
            "A password is asked for at a terminal, and is otherwise the first line of standard input."
        },
        footer = {
            "%nExamples: qspace user /var/lib/payments add teller --groups apps",
            "          qspace user /var/lib/payments password teller < new-password.txt"
        })
final class UserCommand implements Callable<Integer> {
    private static final String ACTIONS = "list, add, password, groups or remove";

    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Parameters(index = "1", arity = "0..1", paramLabel = "ACTION", description = "One of " + ACTIONS + ".")
    private String action = "list";

    @Parameters(index = "2", arity = "0..1", paramLabel = "NAME", description = "The user.")
    private @Nullable String name;

    @Option(
            names = "--groups",
            paramLabel = "GROUP,...",
            description = "With add or groups: all of the user's groups. Members of mqm are administrators.")
    private @Nullable String groups;

    @Option(
            names = "--stopped",
            description = "Works on the files of a stopped space, with no password even if CHCKLOCL asks for one.")
    private boolean stopped;

    @Override
    public Integer call() throws IOException {
        if (groups != null && !action.equals("add") && !action.equals("groups")) {
            throw console.misuse("--groups goes with add or groups");
        }
        switch (action) {
            case "list" -> use(this::list);
            case "add" -> {
                Definition user = withGroups(groups == null ? "" : groups).with(PASSWORD, password());
                use(session -> Catalog.define(session, user, Optional.empty(), false));
                console.println("Added user " + name);
            }
            case "password" -> change(user().with(PASSWORD, password()));
            case "groups" -> {
                if (groups == null) {
                    throw console.misuse("groups needs --groups; give '' for none");
                }
                change(withGroups(groups));
            }
            case "remove" -> {
                ObjectCommand.Delete delete = new ObjectCommand.Delete(ObjectKind.USER, user().name(), false, false);
                use(session -> session.administer(delete));
                console.println("Removed user " + name);
            }
            default -> throw console.misuse("'" + action + "' is no action; use " + ACTIONS);
        }
        return Program.DONE;
    }

    private void list(SpaceSession session) {
        List<Definition> users = Catalog.definitions(session, ObjectKind.USER);
        for (Definition user : users) {
            console.println(user.name()
                    + (user.get(GROUPS).isEmpty() ? "" : "  groups " + String.join(",", user.get(GROUPS)))
                    + (user.get(PASSWORD).isEmpty() ? "  no password" : ""));
        }
        console.println(Text.count(users.size(), "user", "users"));
    }

    private void change(Definition changes) {
        use(session -> Catalog.alter(session, changes, false));
        console.println("Changed user " + name);
    }

    private void use(Consumer<SpaceSession> work) {
        SpaceUrl url = space.url();
        if (!stopped) {
            SpaceArgument.use(url, session -> {
                work.accept(session);
                return url;
            });
            return;
        }
        FileSpaceProvider files = new FileSpaceProvider();
        if (!files.handles(url)) {
            throw console.misuse("--stopped needs the space's directory");
        }
        try (Space opened = files.openAsTool(url.with("mustExist", "true"));
                SpaceSession session = opened.openSession(Caller.ofSpace(System.getProperty("user.name", "")))) {
            work.accept(session);
        }
    }

    private Definition user() {
        if (name == null) {
            throw console.misuse(action + " needs the NAME of a user");
        }
        return Definition.of(ObjectKind.USER, name);
    }

    private Definition withGroups(String list) {
        return user().with(GROUPS, GROUPS.read(list));
    }

    private String password() throws IOException {
        Surroundings surroundings = console.surroundings();
        String password = PasswordInput.read(surroundings, "New password for " + Console.printable(user().name()));
        if (password.isBlank()) {
            throw console.misuse("The password is empty; give it as the first line of standard input");
        }
        if (surroundings.atTerminal() && !password.equals(PasswordInput.read(surroundings, "Again"))) {
            throw console.misuse("The passwords differ; try again");
        }
        return password;
    }
}
