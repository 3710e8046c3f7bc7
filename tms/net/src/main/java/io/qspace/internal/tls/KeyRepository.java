package io.qspace.internal.tls;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * One side's key, the authorities that it trusts and their revocation lists, in one file or a directory. Each handshake
 * looks whether the files have changed, so no thread watches them. Thread-safe.
 */
public final class KeyRepository {
    private static final System.Logger LOG = System.getLogger(KeyRepository.class.getName());

    private final Path path;
    private final Supplier<String> password;
    private final String label;
    private List<String> stamp = List.of();
    private @Nullable Keys keys;
    private String lastComplaint = "";

    KeyRepository(Path path, Supplier<String> password, String label) {
        this.path = path;
        this.password = password;
        this.label = label;
    }

    /** Reads a repository, or throws a {@link QSpaceException}. The password and the key's label may be empty. */
    public static KeyRepository at(Path path, String password, String label) {
        KeyRepository repository = new KeyRepository(path, () -> password, label);
        repository.reload();
        return repository;
    }

    /** Returns the first line of a file. */
    public static String passwordIn(Path file) {
        String text = new String(KeyFile.bytesOf(file), UTF_8).replaceFirst("^\\uFEFF", "");
        return text.lines().findFirst().orElse("");
    }

    public X509ExtendedKeyManager keyManager() {
        return new OwnKeyManager(() -> current().identity());
    }

    public X509ExtendedTrustManager trustManager() {
        return new PeerTrustManager(() -> current().trust());
    }

    /**
     * Throws a {@link QSpaceException} only if the files have never been usable. They are replaced one by one, so a
     * state that makes no sense leaves the last good one in use.
     */
    synchronized Keys current() {
        Keys known = keys;
        if (known == null) {
            return reload();
        }
        try {
            if (!Layout.of(path, label).stamp().equals(stamp)) {
                known = reload();
                LOG.log(INFO, "Read the changed key repository " + path);
            }
            lastComplaint = "";
        } catch (QSpaceException e) {
            String complaint = e.getMessage() + ". What the key repository held before stays in use";
            if (!complaint.equals(lastComplaint)) {
                LOG.log(WARNING, complaint);
            }
            lastComplaint = complaint;
        }
        return known;
    }

    /** Reads the files whether or not they seem changed, or throws a {@link QSpaceException}. */
    synchronized Keys reload() {
        Layout layout = Layout.of(path, label);
        List<String> before = layout.stamp();
        Keys read = Keys.read(path, layout, password.get(), label);
        keys = read;
        stamp = before;
        return read;
    }
}
