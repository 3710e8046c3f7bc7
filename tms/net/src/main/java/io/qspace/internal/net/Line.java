package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.tls.TlsException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A lane whose session is open, and the address that answered. */
record Line(ClientLane lane, SpaceIdentity identity, String address) {
    /** Bounds the chase when replicas name one leader after another. */
    private static final int MAX_REDIRECTIONS = 8;

    /**
     * Tries each address once, and a leader that one of them names next. A refusal that another address would repeat,
     * such as of a password, ends the search. A refused certificate may be one server's fault, and does not.
     *
     * @param mostSessions how many sessions may share a connection
     * @throws IOException with what each address did
     */
    static Line toAny(List<Dial> dials, boolean autoCreate, int mostSessions) throws IOException {
        Deque<Dial> untried = new ArrayDeque<>(dials);
        Set<Endpoint> tried = new HashSet<>();
        List<String> problems = new ArrayList<>();
        Exception last = null;
        boolean allRefusedTls = true;
        while (!untried.isEmpty() && tried.size() < dials.size() + MAX_REDIRECTIONS) {
            Dial dial = untried.removeFirst();
            if (!tried.add(dial.endpoint())) {
                continue;
            }
            try {
                return to(dial, autoCreate, mostSessions);
            } catch (IOException e) {
                last = e;
            } catch (QSpaceException e) {
                if (e.reason() != Reason.UNAVAILABLE) {
                    throw e;
                }
                last = e;
                NotLeader.behind(e)
                        .filter(hint -> !hint.leader.isEmpty())
                        .ifPresent(hint -> untried.addFirst(dial.at(Endpoint.parse(hint.leader))));
            }
            problems.add(dial.endpoint() + ": " + last.getMessage());
            allRefusedTls &= last.getCause() instanceof TlsException failure && failure.isRefusal();
        }
        if (last != null && allRefusedTls) {
            throw new QSpaceException(Reason.NOT_AUTHORIZED, "No TLS with " + String.join("; ", problems), last);
        }
        throw new IOException(String.join("; ", problems), last);
    }

    /** Closes the lane unless the session opens. */
    static Line open(ClientLane lane, Call.Open open, String address) throws IOException {
        try {
            lane.connection().beatEvery(open.heartbeat());
            return new Line(lane, lane.callOutsideXa(open), address);
        } catch (IOException | RuntimeException e) {
            lane.close();
            throw e;
        }
    }

    private static Line to(Dial dial, boolean autoCreate, int mostSessions) throws IOException {
        Call.Open open = new Call.Open(
                "",
                dial.user(),
                dial.password(),
                dial.channel(),
                dial.peerSpace(),
                autoCreate,
                dial.heartbeat(),
                Instance.current(),
                false);
        return open(
                ConnectionPool.laneTo(dial, mostSessions), open, dial.endpoint().toString());
    }
}
