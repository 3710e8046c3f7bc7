package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Administration;
import io.qspace.api.Administration.ObjectType;
import io.qspace.api.QSpaceException;
import io.qspace.internal.client.NativeAdministration;
import io.qspace.internal.mqsc.Counts;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.ObjectName;

/** The MBean of an adapter's space. Each call has a session of its own, so the bean keeps nothing open. */
public final class SpaceAdministration implements SpaceAdministrationMBean {
    private final Spaces spaces;
    private final SpaceUrl url;

    private SpaceAdministration(Spaces spaces, SpaceUrl url) {
        this.spaces = spaces;
        this.url = url;
    }

    /** Registers the bean unless its space has one, and returns what undoes that. The adapter works without it. */
    static Runnable register(Spaces spaces, SpaceUrl url) {
        try {
            ObjectName name =
                    new ObjectName("io.qspace:type=Space,url=" + ObjectName.quote("qspace:" + url.location()));
            ManagementFactory.getPlatformMBeanServer().registerMBean(new SpaceAdministration(spaces, url), name);
            return () -> unregister(name);
        } catch (InstanceAlreadyExistsException e) {
            // WildFly makes several adapters of one deployment.
            return () -> {};
        } catch (JMException e) {
            Adapter.LOG.log(WARNING, "The space " + url + " has no MBean", e);
            return () -> {};
        }
    }

    @Override
    public List<String> names(String type, String pattern) {
        return ask(administration -> new ArrayList<>(administration.names(typeOf(type), pattern)));
    }

    @Override
    public Map<String, String> inquire(String type, String name) {
        return ask(administration -> new TreeMap<>(administration.inquire(typeOf(type), name)));
    }

    @Override
    public void define(String type, String name, Map<String, String> attributes) {
        tell(administration -> administration.define(typeOf(type), name, attributes));
    }

    @Override
    public void set(String type, String name, Map<String, String> attributes) {
        tell(administration -> administration.set(typeOf(type), name, attributes));
    }

    @Override
    public void set(String type, String name, String attribute, String value) {
        set(type, name, Map.of(attribute, value));
    }

    @Override
    public void delete(String type, String name) {
        tell(administration -> administration.delete(typeOf(type), name));
    }

    @Override
    public String mqsc(String script) {
        Report report = inSession(session -> Report.of(ScriptText.of(script), session));
        if (report.exitCode() != Counts.ALL_DONE) {
            throw new IllegalArgumentException(report.text());
        }
        return report.text();
    }

    private void tell(Consumer<Administration> change) {
        ask(administration -> {
            change.accept(administration);
            return true;
        });
    }

    private <T> T ask(Function<Administration, T> question) {
        return inSession(session -> question.apply(new NativeAdministration(() -> session)));
    }

    @SuppressWarnings("UnusedException") // A remote client could not deserialize the cause.
    private <T> T inSession(Function<SpaceSession, T> work) {
        try (SpaceSession session = spaces.openSession(url)) {
            return work.apply(session);
        } catch (QSpaceException e) {
            throw new IllegalArgumentException(e.reason() + ": " + e.getMessage());
        }
    }

    private static ObjectType typeOf(String keyword) {
        return Arrays.stream(ObjectType.values())
                .filter(type -> type.name().equalsIgnoreCase(keyword))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        keyword + " is no type; give one of " + Arrays.toString(ObjectType.values())));
    }

    private static void unregister(ObjectName name) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            Adapter.LOG.log(WARNING, "Cannot unregister " + name, e);
        }
    }
}
