package io.qspace.internal.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** Shows the one certificate that a side has, whichever issuers the other asks for, so that a refusal can name it. */
final class OwnKeyManager extends X509ExtendedKeyManager {
    private final Supplier<Optional<Identity>> current;

    /** A key and its chain are asked for separately, and the files may change in between. */
    private final Map<String, Identity> offered = new ConcurrentHashMap<>();

    OwnKeyManager(Supplier<Optional<Identity>> current) {
        this.current = current;
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        return offer(keyTypes);
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
        return offer(keyType);
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return offer(keyTypes);
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return offer(keyType);
    }

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
        return getServerAliases(keyType, issuers);
    }

    @Override
    public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
        String alias = offer(keyType);
        return alias == null ? null : new String[] {alias};
    }

    @Override
    public X509Certificate @Nullable [] getCertificateChain(String alias) {
        Identity identity = offered.get(alias);
        return identity == null ? null : identity.chain.toArray(X509Certificate[]::new);
    }

    @Override
    public @Nullable PrivateKey getPrivateKey(String alias) {
        Identity identity = offered.get(alias);
        return identity == null ? null : identity.key;
    }

    private @Nullable String offer(String... keyTypes) {
        Identity identity = current.get().orElse(null);
        if (identity == null || !Arrays.asList(keyTypes).contains(identity.key.getAlgorithm())) {
            return null;
        }
        String alias = Arrays.toString(identity.chain.get(0).getSignature());
        offered.put(alias, identity);
        return alias;
    }
}
