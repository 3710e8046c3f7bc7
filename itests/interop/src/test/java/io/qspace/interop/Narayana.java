package io.qspace.interop;

import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.arjuna.recovery.AtomicActionRecoveryModule;
import com.arjuna.ats.internal.jta.recovery.arjunacore.JTANodeNameXAResourceOrphanFilter;
import com.arjuna.ats.internal.jta.recovery.arjunacore.JTATransactionLogXAResourceOrphanFilter;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import jakarta.transaction.TransactionManager;
import java.util.List;
import java.util.UUID;
import javax.transaction.xa.XAResource;

/** Narayana as it comes, with its own file store, but with no socket. Its settings are static, so a JVM has one. */
final class Narayana {
    static final String STORE_PROPERTY = "interop.transactions";
    static final String STORE = System.getProperty(STORE_PROPERTY, "target/transactions/" + UUID.randomUUID());

    private static final String NODE = "interop";
    private static final XARecoveryModule RESOURCES = configure();

    private Narayana() {}

    static TransactionManager transactionManager() {
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    /** Runs one pass of recovery over these resources. */
    static void recover(XAResource... resources) {
        XAResourceRecoveryHelper helper = new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String unused) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return resources;
            }
        };
        RESOURCES.addXAResourceRecoveryHelper(helper);
        RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT).scan();
        RESOURCES.removeXAResourceRecoveryHelper(helper);
    }

    private static XARecoveryModule configure() {
        // The one way to reach all three of its stores.
        System.setProperty("ObjectStoreEnvironmentBean.objectStoreDir", STORE);
        try {
            arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier(NODE);
        } catch (CoreEnvironmentBeanException e) {
            throw new IllegalStateException(e);
        }
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementation(() ->
                (int) ProcessHandle.current().pid());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);

        var jta = jtaPropertyManager.getJTAEnvironmentBean();
        jta.setXaRecoveryNodes(List.of(NODE));
        jta.setOrphanSafetyInterval(0);
        jta.setXaResourceOrphanFilters(
                List.of(new JTATransactionLogXAResourceOrphanFilter(), new JTANodeNameXAResourceOrphanFilter()));

        var recovery = recoveryPropertyManager.getRecoveryEnvironmentBean();
        recovery.setRecoveryListener(false);
        recovery.setExpiryScanInterval(0);
        recovery.setRecoveryBackoffPeriod(1);
        var resources = new XARecoveryModule();
        recovery.setRecoveryModules(List.of(new AtomicActionRecoveryModule(), resources));
        return resources;
    }
}
