package io.qspace.internal.server.qmadmin;

import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command.BranchReport;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.server.tool.Attachment;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one run of the shell remembers between commands. */
final class Context implements AutoCloseable {
    final Language language;
    final Device device;
    final Screen screen;
    final Focus focus = new Focus();

    /** What qprinttrans last listed. */
    List<BranchReport> transactions = List.of();

    boolean quitting;

    private @Nullable Attachment space;
    private @Nullable String spaceName;

    Context(Language language, Device device, Dialogue dialogue) {
        this.language = language;
        this.device = device;
        this.screen = new Screen(dialogue, this::letGo);
    }

    void open(String name) {
        close();
        space = device.attach(name);
        spaceName = name;
        space.session();
    }

    Attachment space() {
        if (space == null) {
            throw new Refusal("No queue space is open; run qopen first");
        }
        return space;
    }

    Optional<String> spaceName() {
        return Optional.ofNullable(spaceName);
    }

    /** Returns the local queue that an argument names. */
    ObjectReport queue(Arguments arguments, Parameter<String> parameter) {
        String name = arguments.get(parameter);
        return space().find(ObjectKind.LOCAL_QUEUE, name)
                .orElseThrow(() -> new Refusal(
                        arguments.placeOf(parameter),
                        "Queue space %s has no queue %s; qinfo lists its queues, and names are case-sensitive"
                                .formatted(spaceName, name)));
    }

    /** Returns the name in an argument, having checked that the device has such a space. */
    String existingSpace(Arguments arguments, Parameter<String> parameter) throws IOException {
        String name = arguments.get(parameter);
        if (!device.has(name)) {
            List<String> others = device.spaces();
            throw new Refusal(
                    arguments.placeOf(parameter),
                    "Device %s has no queue space %s; %s"
                            .formatted(
                                    device,
                                    name,
                                    others.isEmpty()
                                            ? "run qspacecreate first"
                                            : "it has " + String.join(", ", others)));
        }
        return name;
    }

    void closeIfOpen(String name) {
        if (name.equals(spaceName)) {
            close();
        }
    }

    /** Closes the open space, if there is one. */
    @Override
    public void close() {
        if (space != null) {
            space.close();
        }
        space = null;
        spaceName = null;
        transactions = List.of();
        focus.forgetQueue();
    }

    /** Frees the open space for others, if it is stopped, until it is next used. */
    void letGo() {
        if (space != null) {
            space.letGo();
        }
    }
}
