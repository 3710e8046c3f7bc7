package io.qspace.internal.tls;

import java.nio.file.Path;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a key repository held at one time. */
record Keys(Optional<Identity> identity, Trust trust) {
    static Keys ofJvm() {
        return new Keys(Optional.empty(), new Trust(List.of(), new Revocations(List.of())));
    }

    static Keys read(Path repository, Layout layout, String password, String label) {
        List<KeyFile> own = open(layout.own(), password);
        Optional<Identity> identity = Identity.in(own, label, repository);
        if (identity.isEmpty() && !layout.bundle() && !own.isEmpty()) {
            throw KeyFile.unusable(own.get(0).path, "no private key is in it or beside it; add tls.key");
        }
        List<X509Certificate> authorities = new ArrayList<>();
        List<X509CRL> lists = new ArrayList<>();
        if (layout.bundle()) {
            authorities.addAll(trustedIn(own.get(0), identity));
        }
        own.forEach(file -> lists.addAll(file.revocationLists));
        for (KeyFile file : open(layout.trusted(), password)) {
            authorities.addAll(file.certificates);
            lists.addAll(file.revocationLists);
        }
        for (KeyFile file : open(layout.revocations(), password)) {
            if (file.revocationLists.isEmpty()) {
                throw KeyFile.unusable(file.path, "it holds no revocation list; save one there, or remove the file");
            }
            lists.addAll(file.revocationLists);
        }
        // Falling back on the JVM's authorities would trust more than was meant.
        if (authorities.isEmpty() && (identity.isEmpty() || !layout.trusted().isEmpty())) {
            throw KeyFile.unusable(
                    repository,
                    layout.bundle() || !layout.trusted().isEmpty()
                            ? "no certificate to trust is found in it; save them as PEM, or import them with keytool"
                            : "it has no tls.key, tls.crt or ca.crt; give the files those names");
        }
        return new Keys(identity, new Trust(authorities, new Revocations(lists)));
    }

    /** The intermediates of one's own chain are there to be sent, and a public authority's would admit anyone. */
    private static List<X509Certificate> trustedIn(KeyFile bundle, Optional<Identity> identity) {
        List<X509Certificate> chain = identity.map(own -> own.chain).orElse(List.of());
        return bundle.certificates.stream()
                .filter(certificate -> bundle.unattached.contains(certificate)
                        || (chain.contains(certificate)
                                ? Identity.isRoot(certificate)
                                : bundle.aliases().isEmpty()))
                .toList();
    }

    private static List<KeyFile> open(List<Path> files, String password) {
        return files.stream().map(file -> new KeyFile(file, password)).toList();
    }
}
