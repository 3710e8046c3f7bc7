package io.qspace.internal.jmx;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import java.lang.management.ManagementFactory;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link MeasuresMXBean} registered in a space's owner. */
public final class JmxAttendant implements Attendant.Provider {
    private static final System.Logger LOG = System.getLogger(JmxAttendant.class.getName());

    @Override
    public Attendant attend(Sessions sessions) {
        return new Attendant() {
            private volatile @Nullable ObjectName registered;

            @Override
            public void start() {
                // Starting JMX takes longer than opening a space, so a JVM that has no use for it is spared.
                if (!MBeanServerFactory.findMBeanServer(null).isEmpty()) {
                    try {
                        registered = register(sessions);
                    } catch (JMException e) {
                        LOG.log(WARNING, "A space goes without the MBean of its measures", e);
                    }
                }
            }

            @Override
            public void close() {
                try {
                    if (registered != null) {
                        ManagementFactory.getPlatformMBeanServer().unregisterMBean(registered);
                    }
                } catch (JMException e) {
                    LOG.log(WARNING, "Cannot unregister " + registered, e);
                }
            }
        };
    }

    private static ObjectName register(Sessions sessions) throws JMException {
        SpaceIdentity space;
        try (SpaceSession session = sessions.open(MeasuresBean.CALLER, false)) {
            space = session.identity();
        }
        String name = "io.qspace:type=Measures,space=" + ObjectName.quote(space.name());
        try {
            return register(sessions, name);
        } catch (InstanceAlreadyExistsException namesake) {
            return register(sessions, name + ",incarnation=" + space.incarnation());
        }
    }

    private static ObjectName register(Sessions sessions, String name) throws JMException {
        return ManagementFactory.getPlatformMBeanServer()
                .registerMBean(new MeasuresBean(sessions), new ObjectName(name))
                .getObjectName();
    }
}
