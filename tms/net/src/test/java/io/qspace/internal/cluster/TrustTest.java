package io.qspace.internal.cluster;

import static io.qspace.internal.cluster.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.RepositoryQueue;
import io.qspace.testing.Authority;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who may join a cluster, and what its members and their applications may do. */
class TrustTest extends Nodes {
    @Test
    void aReceiversTlsSettingsPassToTheSendersThatAreMadeForIt() {
        Authority bank = new Authority("CN=Bank");
        String tls = " CLUSTER(C) SSLCIPH(ANY_TLS13_OR_HIGHER) SSLPEER('O=Bank')\n";
        Node f = node("F");
        Node a = node("A");
        for (Node node : List.of(f, a)) {
            Object keys = bank.repository(temp.resolve(node.name + " keys"), "CN=" + node.name + ",O=Bank");
            node.mqsc("ALTER QMGR SSLKEYR('%s')\nDEFINE CHANNEL(C.+QMNAME+) CHLTYPE(CLUSRCVR)".formatted(keys) + tls);
        }
        f.mqsc("ALTER QMGR REPOS(C)");
        a.mqsc("DEFINE QLOCAL(Q) CLUSTER(C)\nDEFINE CHANNEL(C.F) CHLTYPE(CLUSSDR) CONNAME(" + f.address() + ")" + tls);
        Node plain = node("PLAIN").join("C", f);
        f.awaitHosts("Q", "A");

        f.put("Q", 1);

        awaitDepths("Q", List.of(a), 1);
        eventually(() -> assertThat(plain.mqsc("DISPLAY CHSTATUS(C.F)")).contains("it needs TLS"));
        f.awaitMembers("A", "F");
    }

    @Test
    void securedMembersAdmitEachOtherByTheTemplatesPasswordAndDeliverOnlyWhereTheyMay() {
        Node f = securedRepository();
        Node a = secured("A", "right password").join("C", f);
        a.mqsc("DEFINE QLOCAL(Q) CLUSTER(C)\nDEFINE QLOCAL(VAULT) CLUSTER(C)");
        Node user = secured("USER", "right password").join("C", f);
        Node stranger = secured("STRANGER", "wrong password").join("C", f);
        f.awaitHosts("VAULT", "A");

        user.put("VAULT", 1);
        user.put("Q", Envelope.text("allowed").replyTo("REPLIES"));

        assertThat(a.get("Q").text()).isEqualTo("allowed");
        assertThat(a.get(ERRORS).failure().orElseThrow().reasonCode()).isEqualTo(2035);
        assertRefused(2189, "no full repository has answered", () -> stranger.put("Q", 1));
        eventually(() -> assertThat(stranger.mqsc("DISPLAY CHSTATUS(C.F)")).contains("user name and password"));
        f.awaitMembers("A", "F", "USER");
    }

    @Test
    void aMemberThatLosesItsRightToConnectIsNotHeardOverItsOpenLink() {
        Node f = securedRepository();
        Node a = secured("A", "right password").join("C", f);
        a.mqsc("DEFINE QLOCAL(Q) CLUSTER(C)");
        f.awaitHosts("Q", "A");

        f.mqsc("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('member') AUTHRMV(CONNECT)");
        a.mqsc("DEFINE QLOCAL(LURE) CLUSTER(C)");

        eventually(() -> assertThat(a.mqsc("DISPLAY CHSTATUS(C.F)")).contains("CONNECT"));
        assertThat(f.hostsOf("LURE")).isEmpty();
        f.mqsc("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('member') AUTHADD(CONNECT)");
        f.awaitHosts("LURE", "A");
    }

    private Node securedRepository() {
        Node node = secured("F", "right password");
        node.mqsc("ALTER QMGR REPOS(C)");
        return node.join("C");
    }

    private Node secured(String name, String password) {
        Node node = node(name);
        node.mqsc("""
                DEFINE USER('member') PASSWORD('right password')
                SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('member') AUTHADD(CONNECT)
                SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('member') AUTHADD(PUT)
                ALTER CHANNEL(SYSTEM.DEF.CLUSSDR) CHLTYPE(CLUSSDR) USERID('member') PASSWORD('%s')
                """.formatted(password));
        return node;
    }

    @Test
    void applicationsCannotWriteToARepository() {
        Node f = repository("F");
        Node a = host("A", f, "");
        f.awaitHosts("Q", "A");
        a.mqsc("DEFINE QALIAS(BACKDOOR) TARGET(" + Bulletin.QUEUE + ") CLUSTER(C)");
        f.awaitHosts("BACKDOOR", "A");

        for (String address :
                List.of(Bulletin.QUEUE, RepositoryQueue.NAME, "queue://F/" + Bulletin.QUEUE, "BACKDOOR")) {
            assertRefused(2035, "Only repository managers", () -> a.put(address, 1));
        }
        f.put("BACKDOOR", 1);
        assertThat(a.get(ERRORS).failure().orElseThrow().reasonCode()).isEqualTo(2035);
    }
}
