package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.soon;

import io.qspace.internal.replica.Member;
import io.qspace.internal.replica.MemberSettings;
import io.qspace.internal.replica.Peer;
import io.qspace.testing.Partitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The three members of a replicated space in this JVM, each with a web server. */
final class Trio implements AutoCloseable {
    private static final List<String> IDS = List.of("a", "b", "c");

    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, WebServer> servers = new TreeMap<>();

    Trio(Path parent) throws IOException {
        List<String> addresses = new ArrayList<>();
        for (String id : IDS) {
            addresses.add(id + "=" + Partitions.freeAddress());
        }
        for (String id : IDS) {
            Member member = new Member(new MemberSettings(
                    parent.resolve(id),
                    id,
                    Peer.parseAll(String.join(",", addresses)),
                    Optional.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    MemberSettings.SEGMENT_BYTES));
            members.put(id, member);
            servers.put(id, WebServer.start(Site.settings(), member));
        }
    }

    Client at(String member) {
        return new Client(servers.get(member).url());
    }

    /** Waits until one member serves, and shows all three as up to date. */
    String awaitLeader() {
        return soon().until(() -> IDS.stream().filter(this::leadsAll).findFirst(), Optional::isPresent)
                .orElseThrow();
    }

    String otherThan(String member) {
        return IDS.get(IDS.indexOf(member) == 0 ? 1 : 0);
    }

    void stop(String member) {
        members.remove(member).close();
    }

    @Override
    public void close() {
        servers.values().forEach(WebServer::close);
        members.values().parallelStream().forEach(Member::close);
    }

    private boolean leadsAll(String member) {
        return at(member).metrics().entrySet().stream()
                        .filter(series -> series.getKey().startsWith("qspace_replica_lag") && series.getValue() == 0)
                        .count()
                == IDS.size();
    }
}
