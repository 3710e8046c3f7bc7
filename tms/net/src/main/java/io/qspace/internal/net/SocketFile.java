package io.qspace.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;

/**
 * Where a space's socket is. A socket's path has room for about 100 bytes, so it lives in a runtime directory, and the
 * file {@code socket} in the space's directory names it.
 *
 * <p>The runtime directory is made afresh, under a random name and for its user alone, so nobody can prepare it. Once
 * its owner has died anyone may make one of that name, so what the file names is checked before it is used.
 */
final class SocketFile {
    static final String NAME = "socket";
    static final String PARENT_PROPERTY = "qspace.runtimeDir";

    private static final String PREFIX = "qspace-";
    private static final int MAX_PARENT_BYTES = 64;
    private static final int MAX_FILE_BYTES = 256;
    private static final int STICKY = 01000;
    private static final int OTHERS_MAY_WRITE = 022;
    private static final int OTHERS_MAY_ANYTHING = 077;

    private final Path file;

    SocketFile(Path spaceDirectory) {
        file = spaceDirectory.resolve(NAME);
    }

    /** Binds the channel and says where. The caller must own the space. Returns the socket. */
    Path publish(ServerSocketChannel channel) throws IOException {
        removeStale();
        Path socket = Files.createTempDirectory(parent(), PREFIX).resolve(NAME);
        try {
            channel.bind(UnixDomainSocketAddress.of(socket), LocalListener.MAX_CONNECTIONS);
            if (isUnix(socket)) {
                Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-------"));
            }
            Files.writeString(file, socket + "\n", StandardOpenOption.CREATE_NEW);
            return socket;
        } catch (IOException | RuntimeException e) {
            withdraw(socket);
            throw e;
        }
    }

    void withdraw(Path socket) throws IOException {
        try {
            Files.deleteIfExists(file);
        } finally {
            remove(socket);
        }
    }

    /** Returns the socket last published, on which nobody may be listening any more. */
    Path read() throws IOException {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = new String(in.readNBytes(MAX_FILE_BYTES), UTF_8).strip();
        } catch (NoSuchFileException e) {
            throw new IOException("it has published no socket", e);
        }
        Path socket = parse(text).orElseThrow(() -> new IOException(file + " names no socket"));
        Path runtime = runtimeDirectoryOf(socket);
        if (!Files.isDirectory(runtime, NOFOLLOW_LINKS)) {
            throw new IOException("directory " + runtime + " is gone, or hidden from this process");
        }
        if (isUnix(runtime)
                && ((unix(runtime, "mode") & OTHERS_MAY_ANYTHING) != 0 || unix(runtime, "uid") != unix(file, "uid"))) {
            throw new IOException("directory " + runtime + " is not private to the space's owner");
        }
        return socket;
    }

    private static Optional<Path> parse(String text) {
        try {
            return Optional.of(Path.of(text))
                    .filter(path -> path.isAbsolute() && path.endsWith(NAME) && path.getNameCount() >= 2)
                    .filter(path ->
                            path.getName(path.getNameCount() - 2).toString().startsWith(PREFIX));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The file may have been copied from a space that still runs, so a socket that answers is left alone. */
    private void removeStale() throws IOException {
        try {
            Path socket = read();
            if (isDead(socket)) {
                remove(socket);
            }
        } catch (IOException e) {
            // The file names nothing that is ours to remove.
        }
        Files.deleteIfExists(file);
    }

    private static boolean isDead(Path socket) throws IOException {
        try (SocketChannel probe = SocketChannel.open(StandardProtocolFamily.UNIX)) {
            probe.configureBlocking(false);
            probe.connect(UnixDomainSocketAddress.of(socket));
            return false;
        } catch (ConnectException e) {
            return true;
        }
    }

    private static void remove(Path socket) throws IOException {
        Files.deleteIfExists(socket);
        Files.deleteIfExists(runtimeDirectoryOf(socket));
    }

    private static Path runtimeDirectoryOf(Path socket) {
        return Objects.requireNonNull(socket.getParent());
    }

    private static Path parent() throws IOException {
        String chosen = System.getProperty(PARENT_PROPERTY);
        if (chosen != null) {
            return requireFit(chosen);
        }
        try {
            return requireFit(System.getProperty("java.io.tmpdir"));
        } catch (IOException e) {
            return requireFit("/tmp");
        }
    }

    private static Path requireFit(String directory) throws IOException {
        if (!Files.isDirectory(Path.of(directory))) {
            throw unfit(Path.of(directory), "does not exist");
        }
        Path parent = Path.of(directory).toRealPath();
        if (parent.toString().getBytes(UTF_8).length > MAX_PARENT_BYTES) {
            throw unfit(parent, "has a path of more than " + MAX_PARENT_BYTES + " bytes");
        }
        if (isUnix(parent) && (unix(parent, "mode") & OTHERS_MAY_WRITE) != 0 && (unix(parent, "mode") & STICKY) == 0) {
            throw unfit(parent, "lets other users replace what is in it");
        }
        return parent;
    }

    private static IOException unfit(Path parent, String problem) {
        return new IOException("directory %s %s; name another for the socket in the system property %s"
                .formatted(parent, problem, PARENT_PROPERTY));
    }

    private static boolean isUnix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    private static int unix(Path path, String attribute) throws IOException {
        return (Integer) Files.getAttribute(path, "unix:" + attribute, NOFOLLOW_LINKS);
    }
}
