package io.qspace.internal.server;

import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Jvm;
import io.qspace.testing.SimulatedSpace;
import io.qspace.testing.Spaces;
import java.nio.file.Path;
import java.time.Duration;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RivalCoordinatorTest {
    /** Does what the recovery of a server with the same node identifier would. */
    static final class Rival {
        private Rival() {}

        public static void main(String[] url) throws XAException {
            try (Space space = Space.open(SpaceUrl.parse(url[0]));
                    SpaceSession session = space.openSession()) {
                for (BranchId orphan : session.xaRecover()) {
                    session.xaRollback(orphan);
                }
            }
        }
    }

    @Test
    void anotherProcessCannotRollBackALiveOnesBranch(@TempDir Path home) throws Exception {
        String files = Spaces.url(home.resolve("bank"));
        BranchId branch = SimulatedSpace.xid("transfer");
        try (Space served = Space.open(SpaceUrl.parse(files));
                var listener =
                        TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(served))) {
            String url = "qspace://" + listener.endpoint() + "?autoCreate=true";
            try (Space space = Space.open(SpaceUrl.parse(url));
                    SpaceSession session = space.openSession()) {
                session.xaStart(branch, TMNOFLAGS, Duration.ofHours(1));
                session.put("PAY", Envelope.text("10 EUR"), Scope.BRANCH);
                session.xaEnd(branch, TMSUCCESS);
                session.xaPrepare(branch);

                try (Jvm rival = Jvm.ofClass(home, Rival.class, url)) {
                    assertThat(rival.awaitExit()).isOne();
                    assertThat(rival.output()).contains("give each server its own transaction node identifier");
                }
                session.xaCommit(branch, false);
            }
            assertThat(Spaces.texts(files, "PAY")).containsExactly("10 EUR");
        }
    }
}
