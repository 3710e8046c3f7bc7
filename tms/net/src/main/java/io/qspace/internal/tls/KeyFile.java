package io.qspace.internal.tls;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What one file holds, whether it is PEM, DER, PKCS #12 or JKS; its name does not matter. No error quotes the file or
 * passes on what a parser said of it.
 */
final class KeyFile {
    private static final int MAX_BYTES = 64 << 20;
    private static final int JKS_MAGIC = 0xfeedfeed;

    /** Decrypted only if it is wanted: an authority's own key may lie about under another password. */
    private interface LockedKey {
        PrivateKey unlock() throws GeneralSecurityException;
    }

    /** @param alias empty outside a key store */
    private record Key(String alias, LockedKey locked) {}

    final Path path;
    final List<X509Certificate> certificates = new ArrayList<>();
    final List<X509CRL> revocationLists = new ArrayList<>();

    /** The certificates that are in no key's chain, as far as the format tells. */
    final List<X509Certificate> unattached = new ArrayList<>();

    private final String password;
    private final List<Key> keys = new ArrayList<>();

    KeyFile(Path path, String password) {
        this.path = path;
        this.password = password;
        byte[] bytes = bytesOf(path);
        try {
            read(bytes);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw explain(e);
        }
    }

    static QSpaceException unusable(Path path, String problem) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, "Cannot use " + path + " for TLS: " + problem);
    }

    static byte[] bytesOf(Path path) {
        if (!Files.isRegularFile(path)) {
            throw unusable(path, "there is no such file; check the path, and the permissions of its directories");
        }
        try (InputStream stream = Files.newInputStream(path)) {
            byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw unusable(path, "it is larger than 64 MiB; check the path");
            }
            return bytes;
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    static QSpaceException unreadable(Path path, Exception cause) {
        return unusable(
                path,
                cause instanceof AccessDeniedException
                        ? "user " + System.getProperty("user.name") + " may not read it; change its permissions"
                        : "it cannot be read (" + cause + "); check the path");
    }

    /** Returns the keys. Those of a key store must have the label as their alias, unless that is empty. */
    List<PrivateKey> keys(String label) {
        List<PrivateKey> found = new ArrayList<>();
        for (Key key : keys) {
            if (label.isEmpty() || key.alias.isEmpty() || key.alias.equalsIgnoreCase(label)) {
                try {
                    found.add(key.locked.unlock());
                } catch (GeneralSecurityException | RuntimeException e) {
                    throw explain(e);
                }
            }
        }
        return found;
    }

    List<String> aliases() {
        return keys.stream().map(Key::alias).filter(alias -> !alias.isEmpty()).toList();
    }

    private void read(byte[] bytes) throws IOException, GeneralSecurityException {
        List<Pem> blocks = Pem.blocksIn(bytes);
        if (!blocks.isEmpty()) {
            for (Pem block : blocks) {
                readBlock(block);
            }
        } else if (ByteBuffer.wrap(bytes).getInt() == JKS_MAGIC) {
            readStore("JKS", bytes);
        } else if (isPkcs12(bytes)) {
            readStore("PKCS12", bytes);
        } else {
            try {
                readCertificates(bytes);
            } catch (GeneralSecurityException notCertificates) {
                readList(bytes);
            }
        }
    }

    /** It is a sequence, perhaps of indefinite length, that starts with the version 3. */
    private static boolean isPkcs12(byte[] bytes) {
        int version = 2 + (bytes[1] < 0 ? bytes[1] & 0x7f : 0);
        return bytes[0] == Der.SEQUENCE && bytes[version] == Der.INTEGER && bytes[version + 2] == 3;
    }

    private void readBlock(Pem block) throws GeneralSecurityException {
        switch (block.label()) {
            case "CERTIFICATE", "X509 CERTIFICATE", "TRUSTED CERTIFICATE", "PKCS7" ->
                readCertificates(Der.parse(block.bytes()).encoded());
            case "X509 CRL" -> readList(block.bytes());
            default -> {
                if (block.label().endsWith("PRIVATE KEY")) {
                    keys.add(new Key("", () -> PrivateKeys.read(block, password)));
                }
            }
        }
    }

    private void readCertificates(byte[] bytes) throws GeneralSecurityException {
        for (Certificate each : x509().generateCertificates(new ByteArrayInputStream(bytes))) {
            certificates.add((X509Certificate) each);
        }
    }

    private void readList(byte[] bytes) throws GeneralSecurityException {
        revocationLists.add((X509CRL) x509().generateCRL(new ByteArrayInputStream(bytes)));
    }

    private void readStore(String type, byte[] bytes) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(type);
        // The certificates of a JKS file are not encrypted, and trust stores are commonly read with no password.
        boolean open = type.equals("JKS") && password.isEmpty();
        store.load(new ByteArrayInputStream(bytes), open ? null : password.toCharArray());
        for (String alias : Collections.list(store.aliases())) {
            if (store.isCertificateEntry(alias)) {
                unattached.add((X509Certificate) store.getCertificate(alias));
            } else if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                keys.add(new Key(alias, () -> (PrivateKey) store.getKey(alias, password.toCharArray())));
                Certificate[] chain = store.getCertificateChain(alias);
                for (Certificate each : chain == null ? new Certificate[0] : chain) {
                    certificates.add((X509Certificate) each);
                }
            }
        }
        certificates.addAll(unattached);
    }

    private QSpaceException explain(Exception failure) {
        if (failure instanceof UnrecoverableKeyException || failure.getCause() instanceof UnrecoverableKeyException) {
            return unusable(
                    path,
                    (password.isEmpty() ? "it needs a password" : "the password is wrong")
                            + "; give it as KEYRPWD for a space, or else in the password file");
        }
        return unusable(
                path,
                failure instanceof NoSuchAlgorithmException
                        ? "its kind of key or encryption is not supported; use an RSA, EC or EdDSA key, "
                                + "and save it with: openssl pkey -aes256"
                        : "it is cut short, damaged, or not PEM, PKCS12, JKS or a DER certificate or revocation list; "
                                + "save it again");
    }

    private static CertificateFactory x509() throws GeneralSecurityException {
        return CertificateFactory.getInstance("X.509");
    }
}
