package io.qspace.internal.space;

import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every XA call in every state: its answer, and the state that it leaves behind. */
class XaTableTest {
    /**
     * A cell is the answer, then after a slash the new state if it changed. A branch that is gone has either {@code
     * committed} or been {@code undone}.
     */
    private static final String TABLE = """
            call       unknown    active        suspended     idle          doomed       timedOut          prepared      forcedCommit       forcedRollback
            start      ok/active  DUPID         DUPID         DUPID         DUPID        DUPID             DUPID         DUPID              DUPID
            join       NOTA       ok            ok/active     ok/active     RB           RBTIMEOUT         PROTO         PROTO              PROTO
            resume     NOTA       PROTO         ok/active     PROTO         RB           RBTIMEOUT         PROTO         PROTO              PROTO
            suspend    NOTA       ok/suspended  PROTO         PROTO         RB           RBTIMEOUT         PROTO         PROTO              PROTO
            succeed    NOTA       ok/idle       ok/idle       PROTO         RB           RBTIMEOUT         PROTO         PROTO              PROTO
            fail       NOTA       ok/doomed     ok/doomed     PROTO         RB           RBTIMEOUT         PROTO         PROTO              PROTO
            prepare    NOTA       PROTO         PROTO         ok/prepared   RB/undone    RBTIMEOUT/undone  PROTO         PROTO              PROTO
            commitOne  NOTA       PROTO         PROTO         ok/committed  RB/undone    RBTIMEOUT/undone  PROTO         HEURCOM            HEURRB
            commit     NOTA       PROTO         PROTO         PROTO         PROTO        PROTO             ok/committed  HEURCOM            HEURRB
            rollback   NOTA       ok/undone     ok/undone     ok/undone     ok/undone    ok/undone         ok/undone     HEURCOM            HEURRB
            forget     NOTA       NOTA          NOTA          NOTA          NOTA         NOTA              NOTA          ok/committed       ok/undone
            """;

    private static final Map<Integer, String> CODES = Map.of(
            XAException.XAER_NOTA, "NOTA",
            XAException.XAER_DUPID, "DUPID",
            XAException.XAER_PROTO, "PROTO",
            XAException.XA_RBROLLBACK, "RB",
            XAException.XA_RBTIMEOUT, "RBTIMEOUT",
            XAException.XA_HEURCOM, "HEURCOM",
            XAException.XA_HEURRB, "HEURRB");

    private static final BranchId XID = xid("branch");

    private final SimulatedSpace space = new SimulatedSpace("IN", "OUT", "PROBE");
    private final Link owner = space.link();
    private final Link other = space.link();

    static Stream<Arguments> cells() {
        List<List<String>> rows =
                TABLE.lines().map(line -> List.of(line.split(" +"))).toList();
        return rows.stream()
                .skip(1)
                .flatMap(row -> IntStream.range(1, row.size())
                        .mapToObj(i -> Arguments.of(row.get(0), rows.get(0).get(i), row.get(i))));
    }

    @ParameterizedTest(name = "{0} when {1}: {2}")
    @MethodSource("cells")
    void answersAndMovesAsTheTableSays(String call, String state, String cell) throws XAException {
        space.put("IN", "request");
        reach(state);

        String answer = answerTo(call);

        assertThat(answer + "/" + observeState()).isEqualTo(cell.contains("/") ? cell : cell + "/" + state);
    }

    private void reach(String state) throws XAException {
        XAResource xa = owner.xaResource();
        if (state.equals("unknown")) {
            return;
        }
        xa.start(XID, TMNOFLAGS);
        assertThat(SimulatedSpace.get(owner, "IN")).isPresent();
        owner.put("OUT", Envelope.text("reply"));
        switch (state) {
            case "active" -> {}
            case "suspended" -> xa.end(XID, TMSUSPEND);
            case "idle" -> xa.end(XID, TMSUCCESS);
            case "doomed" -> xa.end(XID, TMFAIL);
            case "timedOut" -> space.pass(SimulatedSpace.DEFAULT_TIMEOUT.plus(Duration.ofSeconds(1)));
            default -> {
                xa.end(XID, TMSUCCESS);
                xa.prepare(XID);
                if (!state.equals("prepared")) {
                    owner.session().administer(new Command.ForceOutcome(XID, state.equals("forcedCommit")));
                }
            }
        }
    }

    /** Ends are made by the branch's own connection, and all else by another. */
    private String answerTo(String call) {
        XAResource xa = other.xaResource();
        try {
            switch (call) {
                case "start" -> xa.start(XID, TMNOFLAGS);
                case "join" -> xa.start(XID, TMJOIN);
                case "resume" -> xa.start(XID, TMRESUME);
                case "suspend" -> owner.xaResource().end(XID, TMSUSPEND);
                case "succeed" -> owner.xaResource().end(XID, TMSUCCESS);
                case "fail" -> owner.xaResource().end(XID, TMFAIL);
                case "prepare" -> assertThat(xa.prepare(XID)).isEqualTo(XAResource.XA_OK);
                case "commitOne" -> xa.commit(XID, true);
                case "commit" -> xa.commit(XID, false);
                case "rollback" -> xa.rollback(XID);
                case "forget" -> xa.forget(XID);
                default -> throw new IllegalArgumentException(call);
            }
            return "ok";
        } catch (XAException e) {
            return CODES.getOrDefault(e.errorCode, "code " + e.errorCode);
        }
    }

    /** Tells the state from outside, by what the queues show and what the branch will accept. */
    private String observeState() {
        boolean committed = space.available("OUT").equals(List.of("reply")) && space.depth("IN") == 0;
        boolean untouched = space.depth("OUT") == 0 && space.depth("IN") == 1;
        assertThat(committed || untouched).as("all or nothing").isTrue();

        for (Command.BranchStatus branch :
                owner.session().administer(new Command.ListInDoubt()).branches()) {
            return switch (branch.outcome()) {
                case COMMITTED -> committed ? "forcedCommit" : "forcedCommit in name only";
                case ROLLED_BACK -> space.available("IN").size() == 1 ? "forcedRollback" : "still held";
                default -> untouched && space.available("IN").isEmpty() ? "prepared" : "prepared but not held";
            };
        }
        if (takesWork(owner) || takesWork(other)) {
            return "active";
        }
        XAResource probe = space.link().xaResource();
        try {
            probe.start(XID, TMRESUME);
            return "suspended";
        } catch (XAException e) {
            return switch (e.errorCode) {
                case XAException.XAER_PROTO -> untouched ? "idle" : "idle but committed";
                case XAException.XA_RBROLLBACK -> "doomed";
                case XAException.XA_RBTIMEOUT -> "timedOut";
                case XAException.XAER_NOTA ->
                    committed ? "committed" : space.browse("IN").get(0).deliveryCount() == 2 ? "undone" : "unknown";
                default -> "code " + e.errorCode;
            };
        }
    }

    private static boolean takesWork(Link link) {
        try {
            link.session().put("PROBE", Envelope.empty(), Scope.BRANCH);
            return true;
        } catch (QSpaceException e) {
            return false;
        }
    }
}
