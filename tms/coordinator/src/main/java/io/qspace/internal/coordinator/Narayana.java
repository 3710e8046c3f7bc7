package io.qspace.internal.coordinator;

import com.arjuna.ats.arjuna.common.CoordinatorEnvironmentBean;
import com.arjuna.ats.arjuna.common.CoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.RecoveryEnvironmentBean;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.coordinator.ActionManager;
import com.arjuna.ats.arjuna.coordinator.TransactionReaper;
import com.arjuna.ats.arjuna.coordinator.TxControl;
import com.arjuna.ats.arjuna.objectstore.StoreManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.resources.arjunacore.XAResourceRecord;
import com.arjuna.ats.internal.jta.resources.arjunacore.XAResourceRecordWrappingPlugin;
import com.arjuna.ats.jta.common.JTAEnvironmentBean;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Properties;
import javax.transaction.xa.XAResource;
import org.jboss.tm.XAResourceWrapper;
import org.jspecify.annotations.Nullable;

/** One coordinator's exclusive use of Narayana, whose settings are static. The class's monitor guards who has it. */
final class Narayana implements AutoCloseable {
    /** Narayana keeps its first store for good, so the same one serves each coordinator in turn. */
    private static final LogStore STORE = new LogStore();

    private static boolean configured;
    private static @Nullable Path owner;

    private Narayana() {}

    static synchronized Narayana claim(Path logDirectory) {
        if (owner != null) {
            throw new QSpaceException(
                    Reason.SPACE_IN_USE,
                    "This JVM has a coordinator already, with its log in %s; share that one, or close it first"
                            .formatted(owner));
        }
        if (!configured) {
            configure();
            configured = true;
        }
        owner = logDirectory;
        return new Narayana();
    }

    /** Tells whether a transaction is in the hands of a thread of this JVM. Once it is not, it never is again. */
    static boolean isLive(Uid transaction) {
        return ActionManager.manager().get(transaction) != null;
    }

    /** Times every transaction out at once, and ends the threads that do so. */
    static void rollBackOpenTransactions() {
        TransactionReaper.terminate(false);
    }

    void use(TransactionLog log, Duration transactionTimeout) {
        TxControl.setXANodeName(log.nodeId());
        TxControl.setDefaultTimeout((int) transactionTimeout.toSeconds());
        STORE.use(log);
    }

    @Override
    public void close() {
        synchronized (Narayana.class) {
            owner = null;
        }
    }

    private static void configure() {
        try {
            var unused = new StoreManager(STORE, STORE, STORE);
        } catch (IllegalStateException e) {
            throw new QSpaceException(
                    Reason.SPACE_IN_USE,
                    "Something else in this JVM has started Narayana, whose settings are global; use that transaction"
                            + " manager, or run the coordinator in a JVM of its own",
                    e);
        }
        // The default process id is the port of a socket. A real one would repeat in a container.
        int processId = new SecureRandom().nextInt(1, Integer.MAX_VALUE);
        settings(CoreEnvironmentBean.class).setProcessImplementation(() -> processId);
        settings(CoordinatorEnvironmentBean.class).setTransactionStatusManagerEnable(false);

        RecoveryEnvironmentBean recovery = settings(RecoveryEnvironmentBean.class);
        recovery.setRecoveryListener(false);
        recovery.setExpiryScanInterval(0);

        settings(JTAEnvironmentBean.class).setXAResourceRecordWrappingPlugin(new ResourceNames());

        RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
    }

    /** Starts from the built-in defaults, so that no stray file or system property can weaken a guarantee. */
    private static <T> T settings(Class<T> type) {
        return BeanPopulator.getDefaultInstance(type, new Properties());
    }

    /**
     * Writes each resource's name into the decision. Recovery can then tell a branch that has committed, which its
     * resource no longer lists, from one whose resource is down or left out.
     */
    private static final class ResourceNames implements XAResourceRecordWrappingPlugin {
        @Override
        public void transcribeWrapperData(XAResourceRecord record) {
            if (record.value() instanceof XAResourceWrapper resource) {
                record.setJndiName(resource.getJndiName());
            }
        }

        @Override
        public Integer getEISName(XAResource resource) {
            return 0;
        }

        @Override
        public String getEISName(Integer number) {
            return "";
        }
    }
}
