package io.qspace.internal.coordinator;

import static java.lang.System.Logger.Level.ERROR;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.exceptions.ObjectStoreException;
import com.arjuna.ats.arjuna.objectstore.ObjectStoreAPI;
import com.arjuna.ats.arjuna.objectstore.StateStatus;
import com.arjuna.ats.arjuna.state.InputObjectState;
import com.arjuna.ats.arjuna.state.OutputObjectState;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Presents the running coordinator's log as Narayana's object store. It holds decisions and nothing else. Thread-safe. */
final class LogStore implements ObjectStoreAPI {
    private static final String DECISION = "/StateManager/BasicAction/TwoPhaseCoordinator/AtomicAction";

    private volatile @Nullable Term term;

    /** A log, and an id below those of all the transactions that were begun under it. */
    private record Term(TransactionLog log, Uid start) {}

    void use(TransactionLog log) {
        term = new Term(log, new Uid());
    }

    /** An {@link ObjectStoreException} makes Narayana roll back, so it is thrown only if the decision is not on disk. */
    @Override
    public boolean write_committed(Uid id, String type, OutputObjectState state) throws ObjectStoreException {
        Term current = term();
        if (!type.equals(DECISION)) {
            throw unsupported();
        }
        if (Narayana.isLive(id) && id.lessThan(current.start())) {
            throw new ObjectStoreException("Transaction " + id + " has outlived its coordinator");
        }
        try {
            current.log().write(id.stringForm(), Arrays.copyOf(state.buffer(), state.length()));
            return true;
        } catch (QSpaceException e) {
            if (e.reason() == Reason.OUTCOME_UNKNOWN) {
                throw new QSpaceException(
                        Reason.OUTCOME_UNKNOWN,
                        ("The %s failed while it recorded transaction %s, whose branches stay prepared; mend the disk"
                                        + " and restart the JVM, and recovery will settle them")
                                .formatted(current.log(), id),
                        e);
            }
            // Narayana would not say why it rolls back.
            Node.LOG.log(ERROR, () -> "The %s refuses transaction %s: %s".formatted(current.log(), id, e.getMessage()));
            throw new ObjectStoreException(e);
        }
    }

    @Override
    public @Nullable InputObjectState read_committed(Uid id, String type) throws ObjectStoreException {
        return read(id, type)
                .map(bytes -> new InputObjectState(id, type, bytes))
                .orElse(null);
    }

    @Override
    public boolean remove_committed(Uid id, String type) throws ObjectStoreException {
        if (type.equals(DECISION)) {
            term().log().remove(id.stringForm());
        }
        return true;
    }

    @Override
    public int currentState(Uid id, String type) throws ObjectStoreException {
        return read(id, type).isPresent() ? StateStatus.OS_COMMITTED : StateStatus.OS_UNKNOWN;
    }

    @Override
    public boolean isType(Uid id, String type, int state) throws ObjectStoreException {
        return currentState(id, type) == state;
    }

    @Override
    public String getStoreName() {
        return "QSpace";
    }

    @Override
    public void start() {}

    @Override
    public void stop() {}

    /** Every write is durable when it returns. */
    @Override
    public void sync() {}

    @Override
    public boolean fullCommitNeeded() {
        return false;
    }

    // The rest serves Narayana's transactional objects, scanners and tools, which a coordinator does not use.

    @Override
    public boolean allObjUids(String type, InputObjectState into) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean allObjUids(String type, InputObjectState into, int state) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean allTypes(InputObjectState into) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean hide_state(Uid id, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean reveal_state(Uid id, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean commit_state(Uid id, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public InputObjectState read_uncommitted(Uid id, String type) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean write_uncommitted(Uid id, String type, OutputObjectState state) throws ObjectStoreException {
        throw unsupported();
    }

    @Override
    public boolean remove_uncommitted(Uid id, String type) throws ObjectStoreException {
        throw unsupported();
    }

    private Optional<byte[]> read(Uid id, String type) throws ObjectStoreException {
        return type.equals(DECISION) ? term().log().read(id.stringForm()) : Optional.empty();
    }

    private Term term() throws ObjectStoreException {
        Term current = term;
        if (current == null) {
            throw new ObjectStoreException("No coordinator has started");
        }
        return current;
    }

    private static ObjectStoreException unsupported() {
        return new ObjectStoreException("The coordinator's log holds only the decisions of Jakarta transactions");
    }
}
