package io.qspace.internal.server.qmadmin;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.model.Definition;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Attachment;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Verifier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A directory with a subdirectory for each space. A space appears and disappears by one rename. */
record LocalDevice(Path directory, UnaryOperator<SpaceUrl> signOn) implements Device {
    /** The directory need not exist yet. */
    static LocalDevice at(Path given, UnaryOperator<SpaceUrl> signOn) throws IOException {
        Path directory = given.toAbsolutePath().normalize();
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw unusable(
                    directory,
                    "it is a file. A device is a directory here, and Tuxedo's files cannot be read; name a new path");
        } else if (holdsSpace(directory)) {
            throw unusable(
                    directory,
                    "it is a queue space; name the directory above it, and run qopen " + directory.getFileName());
        } else if (directory.toString().contains("?")) {
            throw unusable(directory, "no URL could name its spaces; use a path with no ?");
        }
        return new LocalDevice(directory, signOn);
    }

    @Override
    public boolean has(String space) throws IOException {
        return holdsSpace(directory.resolve(space));
    }

    @Override
    public List<String> spaces() throws IOException {
        List<String> names = new ArrayList<>();
        if (Files.isDirectory(directory)) {
            try (Stream<Path> entries = Files.list(directory)) {
                for (Path entry : entries.sorted().toList()) {
                    String name = String.valueOf(entry.getFileName());
                    if (!name.startsWith(".") && Files.isReadable(entry) && has(name)) {
                        names.add(name);
                    }
                }
            }
        }
        return names;
    }

    @Override
    public Attachment attach(String space) {
        return new Attachment(signOn.apply(urlOf(directory.resolve(space))));
    }

    @Override
    public String locationOf(String space) {
        return directory.resolve(space).toString();
    }

    @Override
    public LocalDevice local() {
        return this;
    }

    void create(String space, Definition attributes) throws IOException {
        Path target = directory.resolve(space);
        if (has(space)) {
            throw new Refusal("Queue space %s exists already, in %s; use qspacechange, or qspacedestroy it first"
                    .formatted(space, target));
        } else if (Files.exists(target) && !isEmptyDirectory(target)) {
            throw new Refusal(target + " is in the way; move it, or choose another name");
        }
        LocalDisk.createDirectory(directory);
        Path draft = hiddenBeside(target, "new");
        try {
            try (Space created = Attach.open(urlOf(draft).with("name", space));
                    SpaceSession session = created.openSession()) {
                session.administer(new ObjectCommand.Alter(attributes, false));
            }
            rename(draft, target);
        } finally {
            delete(draft);
        }
    }

    /** Deletes a stopped space. Unless forced, it must hold no work, and nothing may arrive while that is checked. */
    void destroy(String space, boolean force) throws IOException {
        Path real = directory.resolve(space).toRealPath();
        Optional<SpaceStatus> idle = force ? Optional.empty() : Optional.of(requireIdle(space));
        Path doomed = hiddenBeside(real, "destroyed");
        try (DirectoryLock lock = DirectoryLock.acquireAsTool(real)) {
            if (idle.isPresent()
                    && Verifier.verifyStopped(Environment.on(new LocalDisk(real)))
                                    .messages()
                            > idle.get().messages()) {
                throw new Refusal("Queue space " + space + " has just received messages; look at them, or use -f");
            }
            rename(real, doomed);
        }
        Files.deleteIfExists(directory.resolve(space));
        delete(doomed);
    }

    @Override
    public String toString() {
        return directory.toString();
    }

    private SpaceStatus requireIdle(String space) {
        try (Attachment attached = attach(space)) {
            long messages = QueueReport.listed(attached).stream()
                    .mapToLong(QueueReport::depth)
                    .sum();
            int branches =
                    attached.administer(new Command.ListBranches()).branches().size();
            if (!attached.isStopped()) {
                throw new Refusal("Queue space " + space + " is running; stop its owner first");
            } else if (messages > 0 || branches > 0) {
                throw new Refusal("Queue space %s holds %s and %s; use -f to destroy them with it"
                        .formatted(
                                space, Text.messages(messages), Text.count(branches, "transaction", "transactions")));
            }
            return attached.administer(new Command.DescribeSpace());
        }
    }

    private static boolean holdsSpace(Path directory) throws IOException {
        return Files.isDirectory(directory) && CheckpointFile.exists(new LocalDisk(directory));
    }

    private static boolean isEmptyDirectory(Path path) throws IOException {
        return Files.isDirectory(path) && new LocalDisk(path).list().isEmpty();
    }

    private static SpaceUrl urlOf(Path space) {
        return SpaceUrl.parse("qspace:file:" + space);
    }

    static Path hiddenBeside(Path path, String purpose) {
        return path.resolveSibling("." + purpose + "-" + UUID.randomUUID());
    }

    static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        new LocalDisk(Objects.requireNonNull(to.getParent())).syncDirectory();
    }

    private static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> paths = Files.walk(tree)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static QSpaceException unusable(Path directory, String problem) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, "Cannot use " + directory + " as a device: " + problem);
    }
}
