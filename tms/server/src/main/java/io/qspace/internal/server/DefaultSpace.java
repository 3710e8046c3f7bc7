package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** The space of commands that name none: the one in {@code QSPACE}, or else the one that this user chose. */
final class DefaultSpace {
    static final String VARIABLE = "QSPACE";
    static final String NONE =
            "There is no default space; give SPACE, set " + VARIABLE + ", or run qspace default SPACE";

    private final Surroundings surroundings;
    private final Path file;

    DefaultSpace(Surroundings surroundings) {
        this.surroundings = surroundings;
        this.file = surroundings.userFile("default-space");
    }

    Optional<String> get() {
        return surroundings.variable(VARIABLE).or(this::chosen);
    }

    /** A directory is kept as an absolute path, so that it means the same from anywhere. */
    void set(String space) throws IOException {
        String lasting = SpaceArgument.isUrl(space)
                ? space
                : Path.of(space).toAbsolutePath().normalize().toString();
        Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "default-space", ".new");
        Files.writeString(draft, lasting + "\n");
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    void clear() throws IOException {
        Files.deleteIfExists(file);
    }

    private Optional<String> chosen() {
        try {
            return Files.readString(file)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .findFirst();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE, "Cannot read " + file + " (" + e + "); run qspace default SPACE again", e);
        }
    }
}
