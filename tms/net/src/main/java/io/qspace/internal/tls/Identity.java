package io.qspace.internal.tls;

import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A private key, its certificate, and the certificates above that. It is no record, which would print the key. */
final class Identity {
    final PrivateKey key;
    final List<X509Certificate> chain;

    private Identity(PrivateKey key, List<X509Certificate> chain) {
        this.key = key;
        this.chain = chain;
    }

    /** Finds the one key in some files and puts its chain together, in whatever order they have it. */
    static Optional<Identity> in(List<KeyFile> files, String label, Path repository) {
        List<PrivateKey> keys = files.stream()
                .flatMap(file -> file.keys(label).stream())
                .distinct()
                .toList();
        List<String> aliases =
                files.stream().flatMap(file -> file.aliases().stream()).toList();
        String choices = aliases.isEmpty() ? "" : " (its aliases are " + String.join(", ", aliases) + ")";
        if (keys.size() > 1) {
            throw KeyFile.unusable(repository, "it has several keys" + choices + "; keep one, or name it in CERTLABL");
        }
        if (keys.isEmpty()) {
            if (label.isEmpty()) {
                return Optional.empty();
            }
            throw KeyFile.unusable(repository, "it has no key labelled " + label + choices + "; change CERTLABL");
        }
        List<X509Certificate> all =
                files.stream().flatMap(file -> file.certificates.stream()).toList();
        X509Certificate own = all.stream()
                .filter(certificate -> PrivateKeys.belongsTo(keys.get(0), certificate))
                .max(Comparator.comparing(X509Certificate::getNotAfter))
                .orElseThrow(() -> KeyFile.unusable(
                        repository, "it has no certificate that belongs to its key; save the two as a pair"));
        return Optional.of(new Identity(keys.get(0), chainFrom(own, all)));
    }

    /** Follows the issuers' names upward, as far as the candidates reach. */
    static List<X509Certificate> chainFrom(X509Certificate first, List<X509Certificate> candidates) {
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(first);
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            next = candidates.stream()
                    .filter(issuer -> !isRoot(last)
                            && !chain.contains(issuer)
                            && issuer.getSubjectX500Principal().equals(last.getIssuerX500Principal()))
                    .findFirst();
        }
        return chain;
    }

    static boolean isRoot(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().equals(certificate.getIssuerX500Principal());
    }
}
