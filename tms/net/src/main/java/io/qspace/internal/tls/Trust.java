package io.qspace.internal.tls;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertStore;
import java.security.cert.CertificateException;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.PKIXCertPathBuilderResult;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/** Whom one side trusts. The JDK judges a chain; this adds revocation, and says plainly what is wrong. Immutable. */
final class Trust {
    /** One of the questions that a trust manager is asked. */
    interface Question {
        void putTo(X509ExtendedTrustManager judge) throws CertificateException;
    }

    private final X509ExtendedTrustManager judge;
    private final boolean ofJvm;
    private final Revocations revocations;

    /** With no authorities, servers are judged by the JVM's. Those sign for anyone, so they never admit a caller. */
    Trust(List<X509Certificate> authorities, Revocations revocations) {
        this.ofJvm = authorities.isEmpty();
        this.revocations = revocations;
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(ofJvm ? null : storeOf(authorities));
            judge = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("The JVM cannot check certificates; see its trust store's settings", e);
        }
    }

    static String titleOf(X509Certificate certificate) {
        return "certificate " + certificate.getSubjectX500Principal().getName();
    }

    boolean admitsCallers() {
        return !ofJvm;
    }

    void checkCaller(X509Certificate[] chain, Question question) throws CertificateException {
        if (!admitsCallers()) {
            throw untrusted(chain, "the key repository trusts nobody");
        }
        checkServer(chain, question);
    }

    void checkServer(X509Certificate[] chain, Question question) throws CertificateException {
        // The JDK overlooks the dates of a certificate that is itself trusted.
        checkDates(chain[0]);
        try {
            question.putTo(judge);
        } catch (CertificateException e) {
            throw explain(chain, e);
        }
        if (!revocations.isEmpty()) {
            List<X509Certificate> path = pathOf(chain);
            List<X509Certificate> known =
                    Stream.concat(path.stream(), authorities().stream()).toList();
            for (X509Certificate certificate : path) {
                revocations.check(certificate, known);
            }
        }
    }

    /** Checks what can have changed since a chain was accepted: its dates, its authority and the revocation lists. */
    void checkAgain(X509Certificate[] chain, boolean ofCaller) throws CertificateException {
        if (ofCaller) {
            checkCaller(chain, unused -> pathOf(chain));
        } else {
            checkServer(chain, unused -> pathOf(chain));
        }
    }

    private CertificateException explain(X509Certificate[] chain, CertificateException refusal) {
        try {
            pathOf(chain);
        } catch (CertificateException noPath) {
            return noPath;
        }
        String said = String.valueOf(refusal.getMessage()).replaceFirst("\\.$", "");
        return new CertificateException(
                said.startsWith("No ")
                        ? "%s is for %s, which is not the host that was dialled (%s); use that name, or a new certificate"
                                .formatted(titleOf(chain[0]), hostsOf(chain[0]), said)
                        : "%s cannot be used (%s); get a new one".formatted(titleOf(chain[0]), said),
                refusal);
    }

    /** Returns the certificates from the first of a chain up to the highest trusted one above it. */
    private List<X509Certificate> pathOf(X509Certificate[] chain) throws CertificateException {
        PKIXCertPathBuilderResult built;
        try {
            X509CertSelector target = new X509CertSelector();
            target.setCertificate(chain[0]);
            PKIXBuilderParameters parameters = new PKIXBuilderParameters(
                    authorities().stream()
                            .map(authority -> new TrustAnchor(authority, null))
                            .collect(toSet()),
                    target);
            parameters.setRevocationEnabled(false);
            parameters.addCertStore(
                    CertStore.getInstance("Collection", new CollectionCertStoreParameters(List.of(chain))));
            built = (PKIXCertPathBuilderResult)
                    CertPathBuilder.getInstance("PKIX").build(parameters);
        } catch (GeneralSecurityException e) {
            for (X509Certificate certificate : chain) {
                checkDates(certificate);
            }
            throw untrusted(
                    chain, "no authority in the " + (ofJvm ? "JVM's trust store" : "key repository") + " signed it");
        }
        List<X509Certificate> path = new ArrayList<>();
        built.getCertPath().getCertificates().forEach(certificate -> path.add((X509Certificate) certificate));
        path.addAll(Identity.chainFrom(built.getTrustAnchor().getTrustedCert(), authorities()));
        return path;
    }

    private List<X509Certificate> authorities() {
        return List.of(judge.getAcceptedIssuers());
    }

    private static CertificateException untrusted(X509Certificate[] chain, String why) {
        return new CertificateException(
                "%s is not trusted, since %s; if it should be, add %s to a key repository's ca.crt"
                        .formatted(
                                titleOf(chain[0]),
                                why,
                                chain[chain.length - 1].getIssuerX500Principal().getName()));
    }

    private static void checkDates(X509Certificate certificate) throws CertificateException {
        Instant from = certificate.getNotBefore().toInstant();
        Instant until = certificate.getNotAfter().toInstant();
        if (Instant.now().isAfter(until)) {
            throw new CertificateException(titleOf(certificate) + " expired at " + until + "; renew it");
        }
        if (Instant.now().isBefore(from)) {
            throw new CertificateException(titleOf(certificate) + " is not valid until " + from + "; check the clocks");
        }
    }

    private static String hostsOf(X509Certificate certificate) {
        try {
            Collection<List<?>> names = certificate.getSubjectAlternativeNames();
            return names == null
                    ? "its common name only"
                    : names.stream().map(name -> String.valueOf(name.get(1))).collect(joining(", "));
        } catch (CertificateException e) {
            return "names that cannot be read";
        }
    }

    private static KeyStore storeOf(List<X509Certificate> authorities) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (X509Certificate authority : authorities) {
            store.setCertificateEntry(String.valueOf(store.size()), authority);
        }
        return store;
    }
}
