package io.qspace.internal.server.qmadmin;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.TuxedoAttributes;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import io.qspace.internal.server.tool.Attachment;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The commands on whole queue spaces. */
final class SpaceVerbs {
    private static final int HEAP_BYTES_PER_MESSAGE = 64;
    private static final Parameter<String> NAME =
            Parameter.required("queue_space", "Queue space name", Values::spaceName);
    private static final Parameter<String> OTHER = Parameter.optional("queue_space", Values::spaceName);

    static final List<Verb> ALL = List.of(
            Verb.of(
                            "qspacecreate qspc",
                            "Creates a queue space. Its sizes are shown, and set no limit.",
                            SpaceVerbs::create,
                            Trait.CHANGES)
                    .taking(SpaceParameters.DASHED)
                    .taking(NAME)
                    .taking(SpaceParameters.OF_CREATE),
            Verb.of(
                            "qspacechange qspch",
                            "Changes a queue space's error queue and declared sizes.",
                            SpaceVerbs::change,
                            Trait.CHANGES)
                    .taking(SpaceParameters.DASHED)
                    .taking(NAME)
                    .taking(SpaceParameters.OF_CHANGE),
            Verb.of(
                            "qspacelist qspl",
                            "Prints a queue space's parameters: by default the open one's, or else every one's.",
                            SpaceVerbs::list)
                    .taking(OTHER),
            Verb.of(
                            "qspacedestroy qspds",
                            "Deletes a stopped queue space; with -f, even if it holds messages.",
                            SpaceVerbs::destroy,
                            Trait.CHANGES,
                            Trait.CONFIRMS)
                    .taking(Verb.FORCE, Verb.YES, NAME),
            Verb.of("qaddext", "Adds to a queue space's declared pages.", SpaceVerbs::extend, Trait.CHANGES)
                    .taking(NAME, SpaceParameters.PAGE_COUNT),
            Verb.of(
                            "qopen",
                            "Opens a queue space, stopped or running, for the commands that follow.",
                            SpaceVerbs::open,
                            Trait.CHOOSES_SPACE)
                    .taking(NAME),
            Verb.of("qclose", "Closes the open queue space.", (context, arguments) -> context.close()),
            Verb.of("qsize", "Estimates the memory that a queue space needs.", SpaceVerbs::size)
                    .taking(SpaceParameters.DASHED)
                    .taking(SpaceParameters.OF_SIZE),
            Verb.of("ipcs", "Prints a queue space's declared IPC key, and whether it is running.", SpaceVerbs::ipcs)
                    .taking(NAME),
            Verb.of(
                            "ipcrm",
                            "Closes a queue space if it is open here. It has no IPC resources to remove.",
                            SpaceVerbs::ipcrm,
                            Trait.CONFIRMS_IF_FORCED)
                    .taking(Verb.FORCE, Verb.YES, NAME));

    private SpaceVerbs() {}

    static Definition describe(Device device, String name) {
        try (Attachment space = device.attach(name)) {
            return describe(space);
        }
    }

    private static Definition describe(Attachment space) {
        return space.find(ObjectKind.SPACE, "").orElseThrow().definition();
    }

    private static void create(Context context, Arguments arguments) throws IOException {
        String name = arguments.get(NAME);
        LocalDevice device = context.device.local();
        try {
            device.create(name, SpaceParameters.given(arguments));
        } catch (Refusal e) {
            throw e.at(arguments.placeOf(NAME));
        }
        context.screen.print("Created queue space " + name + " in " + context.device.locationOf(name));
    }

    private static void change(Context context, Arguments arguments) throws IOException {
        String name = context.existingSpace(arguments, NAME);
        try (Attachment space = context.device.attach(name)) {
            space.administer(new ObjectCommand.Alter(SpaceParameters.given(arguments), false));
        }
        context.screen.print("Changed queue space " + name);
    }

    private static void list(Context context, Arguments arguments) throws IOException {
        Optional<String> one =
                arguments.has(OTHER) ? Optional.of(context.existingSpace(arguments, OTHER)) : context.spaceName();
        List<String> names = one.isPresent() ? List.of(one.get()) : context.device.spaces();
        if (names.isEmpty()) {
            context.screen.print("Device " + context.device + " has no queue spaces");
        }
        for (String name : names) {
            Definition space = describe(context.device, name);
            context.screen.print("Queue space " + name);
            context.screen.printField(
                    context.device instanceof LocalDevice ? "Directory" : "URL", context.device.locationOf(name));
            SpaceParameters.print(space, context.screen);
        }
    }

    private static void destroy(Context context, Arguments arguments) throws IOException {
        String name = context.existingSpace(arguments, NAME);
        context.letGo();
        context.device.local().destroy(name, arguments.has(Verb.FORCE));
        context.closeIfOpen(name);
        context.screen.print("Destroyed queue space " + name);
    }

    private static void extend(Context context, Arguments arguments) throws IOException {
        String name = context.existingSpace(arguments, NAME);
        long pages;
        try (Attachment space = context.device.attach(name)) {
            pages = describe(space).get(ObjectAttributes.PAGES) + arguments.get(SpaceParameters.PAGE_COUNT);
            space.administer(new ObjectCommand.Alter(
                    Definition.of(ObjectKind.SPACE, "").with(ObjectAttributes.PAGES, pages), false));
        }
        context.screen.print("Queue space " + name + " now has " + pages + " pages");
    }

    private static void open(Context context, Arguments arguments) throws IOException {
        context.open(context.existingSpace(arguments, NAME));
    }

    private static void size(Context context, Arguments arguments) throws IOException {
        long messages = arguments.get(SpaceParameters.MESSAGE_COUNT);
        context.screen.print(
                "A queue space needs no shared memory or semaphores. An index of %s takes about %d bytes of heap"
                        .formatted(Text.messages(messages), messages * HEAP_BYTES_PER_MESSAGE));
    }

    private static void ipcs(Context context, Arguments arguments) throws IOException {
        String name = context.existingSpace(arguments, NAME);
        try (Attachment space = context.device.attach(name)) {
            long key = describe(space).get(TuxedoAttributes.IPCKEY);
            context.screen.print("Queue space %s is %s. It declares IPC key %d, and uses no IPC resources"
                    .formatted(name, space.isStopped() ? "stopped" : "running", key));
        }
    }

    /** Scripts run this to clean up before they create a space, so the space need not exist. */
    private static void ipcrm(Context context, Arguments arguments) throws IOException {
        context.closeIfOpen(arguments.get(NAME));
        context.screen.print("Queue space " + arguments.get(NAME) + " has no IPC resources to remove");
    }
}
