package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.replica.Member;
import io.qspace.internal.replica.MemberSettings;
import io.qspace.internal.replica.Peer;
import io.qspace.internal.tls.KeyRepository;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make {@code serve} run one member of a replicated space, and the running of it. */
@CommandLine.Command
final class ReplicaOptions {
    @Mixin
    private Console console = new Console();

    @Option(names = "--replica", paramLabel = "ID", description = "Runs this member of a replicated space.")
    private @Nullable String id;

    @Option(
            names = "--peers",
            paramLabel = "ID=HOST:PORT,...",
            description = "Where the members reach each other, this one included.")
    private @Nullable String peers;

    @Option(
            names = "--replica-bind",
            paramLabel = "HOST:PORT",
            description = "Where to listen for the other members, if they come through NAT or a proxy.")
    private @Nullable String bind;

    @Option(
            names = "--tls-keys",
            paramLabel = "PATH",
            description =
                    "The keys for TLS between members, in place of SSLKEYR. An empty member needs them to fetch the space.")
    private @Nullable Path keys;

    @Option(names = "--tls-password-file", paramLabel = "FILE", description = "Holds that repository's password.")
    private @Nullable Path passwordFile;

    boolean areGiven() {
        return Stream.of(id, peers, bind, keys, passwordFile).anyMatch(Objects::nonNull);
    }

    /** Returns when the member has stopped, and throws if that was not for a signal. */
    void serve(Path directory, Optional<Endpoint> clients, Consumer<Member> onStart) {
        if (id == null || peers == null) {
            throw console.misuse("A member of a replicated space needs both --replica ID and --peers ID=HOST:PORT,...");
        }
        Member member = new Member(new MemberSettings(
                directory,
                id,
                Peer.parseAll(peers),
                Optional.ofNullable(bind).map(Endpoint::parse),
                clients,
                keys(),
                MemberSettings.SEGMENT_BYTES));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(member), "qspace-stop"));
        console.println("Serving member %s in %s%s"
                .formatted(
                        id,
                        directory,
                        member.clients().map(at -> " at qspace://" + at).orElse("")));
        onStart.accept(member);
        member.awaitEnd();
    }

    /** Logging is closed by now, and the JVM waits for no other thread, so a failure to stop well is told here. */
    private void stop(Member member) {
        if (member.hasEnded()) {
            return;
        }
        member.close();
        try {
            member.awaitEnd();
            console.println("Stopped");
        } catch (QSpaceException e) {
            console.println(String.valueOf(e.getMessage()));
        }
    }

    private Optional<KeyRepository> keys() {
        if (keys == null && passwordFile != null) {
            throw console.misuse("--tls-password-file is for a key repository; add --tls-keys");
        }
        return Optional.ofNullable(keys)
                .map(path ->
                        KeyRepository.at(path, passwordFile == null ? "" : KeyRepository.passwordIn(passwordFile), ""));
    }
}
