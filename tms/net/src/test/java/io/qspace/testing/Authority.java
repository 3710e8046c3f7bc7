package io.qspace.testing;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OutputEncryptor;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority for tests, which writes key repositories. */
@SuppressWarnings("JavaUtilDate") // Bouncy Castle takes no other.
public final class Authority {
    private static final Duration DAY = Duration.ofDays(1);
    private static final AtomicLong SERIALS = new AtomicLong();

    private final X500Principal name;
    private final KeyPair pair = newPair();

    /** Its own certificate, and those above it. */
    private final List<X509CertificateHolder> chain = new ArrayList<>();

    /** A key and its certificate, followed by any intermediate ones. */
    public record Issued(KeyPair pair, List<X509CertificateHolder> chain) {
        /** Makes a directory the repository of this key, or replaces the key in one. */
        public Path saveIn(Path directory) {
            save(
                    directory.resolve("tls.key"),
                    List.of(unchecked(() -> new JcaPKCS8Generator(pair.getPrivate(), null))));
            save(directory.resolve("tls.crt"), chain);
            return directory;
        }

        /** The same, with the key encrypted. */
        public void saveIn(Path directory, String password) {
            OutputEncryptor lock = unchecked(() -> new JceOpenSSLPKCS8EncryptorBuilder(JcaPKCS8Generator.AES_256_CBC)
                    .setProvider(new BouncyCastleProvider())
                    .setPassword(password.toCharArray())
                    .build());
            save(
                    directory.resolve("tls.key"),
                    List.of(unchecked(() -> new JcaPKCS8Generator(pair.getPrivate(), lock))));
            save(directory.resolve("tls.crt"), chain);
        }
    }

    public Authority(String name) {
        this.name = new X500Principal(name);
        chain.add(certify(this.name, pair, Instant.now().plus(DAY), ""));
    }

    private Authority(String name, Authority parent) {
        this.name = new X500Principal(name);
        chain.add(parent.certify(this.name, pair, Instant.now().plus(DAY), ""));
        chain.addAll(parent.chain);
    }

    public Authority intermediate(String name) {
        return new Authority(name, this);
    }

    public Issued itself() {
        return new Issued(pair, chain);
    }

    /** Issues a certificate for 127.0.0.1. */
    public Issued issue(String subject) {
        return issue(subject, "127.0.0.1", DAY);
    }

    public Issued issue(String subject, String host, Duration remaining) {
        KeyPair its = newPair();
        X509CertificateHolder certificate =
                certify(new X500Principal(subject), its, Instant.now().plus(remaining), host);
        return new Issued(
                its,
                Stream.concat(Stream.of(certificate), chain.stream().limit(chain.size() - 1))
                        .toList());
    }

    /** Makes a repository trust this authority's root, and no other. */
    public Path trustIn(Path directory) {
        save(directory.resolve("ca.crt"), List.of(chain.get(chain.size() - 1)));
        return directory;
    }

    /** Makes a repository that has a new key and trusts this authority. */
    public Path repository(Path directory, String subject) {
        return trustIn(issue(subject).saveIn(directory));
    }

    /** The same, as one PKCS12 file. */
    public void keyStore(Path file, String subject, String password) throws IOException, GeneralSecurityException {
        var converter = new JcaX509CertificateConverter();
        Issued own = issue(subject);
        Certificate[] certificates = own.chain.stream()
                .map(each -> unchecked(() -> converter.getCertificate(each)))
                .toArray(Certificate[]::new);
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry("own", own.pair.getPrivate(), password.toCharArray(), certificates);
        store.setCertificateEntry("authority", converter.getCertificate(chain.get(chain.size() - 1)));
        try (var out = Files.newOutputStream(file)) {
            store.store(out, password.toCharArray());
        }
    }

    public void revokeIn(Path directory, Issued... revoked) {
        revokeIn(directory, DAY, revoked);
    }

    public void revokeIn(Path directory, Duration remaining, Issued... revoked) {
        Date issued = Date.from(Instant.now().minus(DAY.multipliedBy(2)));
        var list = new JcaX509v2CRLBuilder(name, issued)
                .setNextUpdate(Date.from(Instant.now().plus(remaining)));
        for (Issued each : revoked) {
            list.addCRLEntry(each.chain.get(0).getSerialNumber(), issued, CRLReason.keyCompromise);
        }
        save(directory.resolve("ca.crl"), List.of(list.build(signer())));
    }

    /** With no host, the certificate is an authority's. */
    private X509CertificateHolder certify(X500Principal subject, KeyPair its, Instant until, String host) {
        var certificate = new JcaX509v3CertificateBuilder(
                name,
                BigInteger.valueOf(SERIALS.incrementAndGet()),
                Date.from(until.minus(DAY.multipliedBy(2))),
                Date.from(until),
                subject,
                its.getPublic());
        int form = host.matches("[0-9.]+") ? GeneralName.iPAddress : GeneralName.dNSName;
        return unchecked(() -> host.isEmpty()
                        ? certificate.addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                        : certificate.addExtension(
                                Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(form, host))))
                .build(signer());
    }

    private ContentSigner signer() {
        return unchecked(() -> new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()));
    }

    private static KeyPair newPair() {
        KeyPairGenerator generator = unchecked(() -> KeyPairGenerator.getInstance("EC"));
        generator.initialize(256);
        return generator.generateKeyPair();
    }

    private static void save(Path file, List<?> objects) {
        unchecked(() -> {
            Path draft = Files.createDirectories(file.getParent()).resolve("draft");
            Files.writeString(draft, pemOf(objects));
            return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        });
    }

    private static String pemOf(List<?> objects) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            for (Object each : objects) {
                writer.writeObject(each);
            }
        }
        return text.toString();
    }

    private static <T> T unchecked(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
