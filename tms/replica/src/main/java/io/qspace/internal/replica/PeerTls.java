package io.qspace.internal.replica;

import static io.qspace.internal.model.TlsAttributes.CERTLABL;
import static io.qspace.internal.model.TlsAttributes.KEYRPWD;
import static io.qspace.internal.model.TlsAttributes.SSLCIPH;
import static io.qspace.internal.model.TlsAttributes.SSLKEYR;
import static io.qspace.internal.model.TlsAttributes.SSLPEER;

import io.qspace.internal.model.CipherSpec;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NamePattern;
import io.qspace.internal.tls.KeyRepository;
import java.nio.file.Path;
import java.security.Principal;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.grpc.GrpcTlsConfig;
import org.apache.ratis.thirdparty.io.grpc.Grpc;
import org.apache.ratis.thirdparty.io.grpc.Metadata;
import org.apache.ratis.thirdparty.io.grpc.ServerCall;
import org.apache.ratis.thirdparty.io.grpc.ServerCallHandler;
import org.apache.ratis.thirdparty.io.grpc.ServerInterceptor;
import org.apache.ratis.thirdparty.io.grpc.Status;
import org.apache.ratis.thirdparty.io.netty.handler.ssl.SslProvider;
import org.jspecify.annotations.Nullable;

/**
 * Mutual TLS between members. A member can read and change everything, and its authority may vouch for applications too,
 * so a trusted certificate is not enough: its subject must be this member's own, or match the members' channel.
 */
record PeerTls(KeyRepository keys, SpaceView space) {
    /** Uses the keys that the member was given, else the space's, if there are any. */
    static Optional<PeerTls> of(MemberSettings settings, SpaceView space) {
        return settings.keys()
                .or(() -> space.settings().flatMap(PeerTls::keysOf))
                .map(keys -> new PeerTls(keys, space));
    }

    void addTo(Parameters parameters) {
        GrpcTlsConfig.Builder config = GrpcTlsConfig.newBuilder()
                .setKeyManager(keys.keyManager())
                .setTrustManager(keys.trustManager())
                .setMutualTls(true)
                .setSslProvider(SslProvider.JDK);
        Optional<String> suite = space.membersChannel().get(SSLCIPH).suite();
        suite.ifPresent(config::setCipherSuites);
        config.setProtocols(suite.map(CipherSpec::isOfTls13).orElse(true) ? "TLSv1.3" : "TLSv1.2");
        GrpcConfigKeys.TLS.setConf(parameters, config.build());
        GrpcConfigKeys.Server.setServicesCustomizer(parameters, (server, types) -> server.intercept(new Doorkeeper()));
    }

    private static Optional<KeyRepository> keysOf(Definition space) {
        return Optional.of(space.get(SSLKEYR))
                .filter(path -> !path.isEmpty())
                .map(path -> KeyRepository.at(Path.of(path), space.get(KEYRPWD), space.get(CERTLABL)));
    }

    private Optional<String> objectionTo(@Nullable SSLSession session) {
        try {
            if (session == null) {
                return Optional.of("it does not use TLS");
            }
            Principal caller = session.getPeerPrincipal();
            NamePattern members = space.membersChannel().get(SSLPEER);
            if (caller.equals(session.getLocalPrincipal())
                    || (!members.isBlank() && members.matches(caller.getName()))) {
                return Optional.empty();
            }
            return Optional.of("%s is no member's subject; see the SSLPEER of channel %s"
                    .formatted(caller.getName(), SpaceView.MEMBERS_CHANNEL));
        } catch (SSLPeerUnverifiedException e) {
            return Optional.of("it shows no certificate");
        }
    }

    private final class Doorkeeper implements ServerInterceptor {
        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            Optional<String> objection = objectionTo(call.getAttributes().get(Grpc.TRANSPORT_ATTR_SSL_SESSION));
            if (objection.isEmpty()) {
                return next.startCall(call, headers);
            }
            call.close(
                    Status.PERMISSION_DENIED.withDescription("The caller is refused: " + objection.get()),
                    new Metadata());
            return new ServerCall.Listener<>() {};
        }
    }
}
