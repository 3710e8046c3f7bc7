package io.qspace.internal.tls;

import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/**
 * The revocation lists of a repository. An authority with no list there has revoked nothing. The JDK's own checker is
 * not used, since it demands a list of every authority, and fetches from addresses that certificates name.
 */
final class Revocations {
    private final List<X509CRL> lists;

    Revocations(List<X509CRL> lists) {
        this.lists = lists;
    }

    boolean isEmpty() {
        return lists.isEmpty();
    }

    /** @param known the certificates that may be believed, among which its issuer should be */
    void check(X509Certificate certificate, List<X509Certificate> known) throws CertificateException {
        String issuer = certificate.getIssuerX500Principal().getName();
        List<X509CRL> relevant = lists.stream()
                .filter(list -> list.getIssuerX500Principal().equals(certificate.getIssuerX500Principal()))
                .toList();
        if (relevant.stream().anyMatch(list -> list.isRevoked(certificate))) {
            throw new CertificateException(Trust.titleOf(certificate) + " is revoked; get a new one");
        }
        List<X509Certificate> signers = known.stream()
                .filter(signer -> signer.getSubjectX500Principal().equals(certificate.getIssuerX500Principal()))
                .toList();
        List<X509CRL> genuine = relevant.stream()
                .filter(list -> signers.isEmpty() || signers.stream().anyMatch(signer -> isSignedBy(list, signer)))
                .toList();
        if (!relevant.isEmpty() && genuine.stream().noneMatch(Revocations::isCurrent)) {
            throw new CertificateException("%s may be revoked, since the revocation list of %s %s; save a new list"
                    .formatted(
                            Trust.titleOf(certificate),
                            issuer,
                            genuine.isEmpty() ? "was not signed by it" : "is out of date"));
        }
    }

    private static boolean isCurrent(X509CRL list) {
        return list.getNextUpdate() == null || list.getNextUpdate().toInstant().isAfter(Instant.now());
    }

    private static boolean isSignedBy(X509CRL list, X509Certificate signer) {
        try {
            list.verify(signer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
