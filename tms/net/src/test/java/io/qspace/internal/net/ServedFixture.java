package io.qspace.internal.net;

import static io.qspace.internal.port.Scope.BRANCH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import io.qspace.api.Envelope;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceSession;
import java.nio.file.Path;
import java.time.Duration;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
abstract class ServedFixture {
    static final Duration LONG = Duration.ofHours(1);
    static final BranchId XID = xid("first");

    Served served;

    @BeforeEach
    void serve(@TempDir Path directory) {
        served = new Served(directory);
    }

    @AfterEach
    void stop() {
        served.close();
    }

    static BranchId xid(String name) {
        return new BranchId(1, name.getBytes(UTF_8), new byte[] {1});
    }

    /** Sends a message to queue Q in a new branch, and ends that. */
    static void sendIn(BranchId branch, SpaceSession session, String text) throws XAException {
        session.xaBegin(branch, LONG);
        session.put("Q", Envelope.text(text), BRANCH);
        session.xaEnd(branch, TMSUCCESS);
    }
}
