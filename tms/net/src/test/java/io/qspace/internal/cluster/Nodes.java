package io.qspace.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.qspace.api.QSpaceException;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of whole clusters share. */
abstract class Nodes {
    static final String TRANSMIT = "SYSTEM.CLUSTER.TRANSMIT.QUEUE";
    static final String ERRORS = "SYSTEM.ERROR.QUEUE";

    @TempDir
    Path temp;

    private final List<Node> nodes = new ArrayList<>();
    private final List<FaultyProxy> proxies = new ArrayList<>();

    /** No port is given up while a space might still call it. */
    @AfterEach
    void stopAll() throws IOException {
        for (Node node : nodes) {
            node.stop();
        }
        proxies.forEach(FaultyProxy::close);
        nodes.forEach(Node::release);
    }

    Node node(String name) {
        Node node = new Node(name, temp.resolve(name + nodes.size()));
        nodes.add(node);
        return node.start();
    }

    /** Moves a member of cluster C behind a proxy, and returns once a sender's channel runs through that. */
    FaultyProxy interpose(Node sender, Node member) {
        FaultyProxy proxy = FaultyProxy.to(member.port);
        proxies.add(proxy);
        String address = proxy.endpoint().toConnectionName();
        member.mqsc("ALTER CHANNEL(C.%s) CHLTYPE(CLUSRCVR) CONNAME('%s')".formatted(member.name, address));
        Node.eventually(() -> assertThat(sender.mqsc("DISPLAY CLUSQMGR(%s)".formatted(member.name)))
                .contains(address));
        sender.mqsc("STOP CHANNEL(C.%s)\nSTART CHANNEL(C.%1$s)".formatted(member.name));
        Node.eventually(() -> assertThat(sender.mqsc("DISPLAY CHSTATUS(C.%s) ALL".formatted(member.name)))
                .contains("STATUS(RUNNING)", address));
        return proxy;
    }

    /** Returns a full repository of cluster C. */
    Node repository(String name, Node... others) {
        Node node = node(name);
        node.mqsc("ALTER QMGR REPOS(C)");
        return node.join("C", others);
    }

    /** Returns a member of cluster C that has a queue Q with these attributes. */
    Node host(String name, Node repository, String attributes) {
        Node node = node(name).join("C", repository);
        node.mqsc("DEFINE QLOCAL(Q) CLUSTER(C) " + attributes);
        return node;
    }

    static void awaitDepths(String queue, List<Node> nodes, long... depths) {
        Node.eventually(() -> assertThat(
                        nodes.stream().mapToLong(node -> node.depth(queue)).toArray())
                .containsExactly(depths));
    }

    static void assertRefused(int code, String words, ThrowingCallable call) {
        assertThatExceptionOfType(QSpaceException.class)
                .isThrownBy(call)
                .withMessageContaining(words)
                .extracting(QSpaceException::reasonCode)
                .isEqualTo(code);
    }
}
