package io.qspace.internal.repository;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.WorkloadExit;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and calls workload exits. Only a class that is listed as a service can be one, so that a definition cannot have
 * any other run. Thread-safe.
 */
public final class Exits {
    private static final int FAILED = 2266;
    private static final int NOT_LOADED = 2267;

    /** That of whoever opened the space, which must not keep an application from being unloaded. */
    private final WeakReference<@Nullable ClassLoader> openersLoader =
            new WeakReference<>(Thread.currentThread().getContextClassLoader());

    private final Map<String, WorkloadExit> byClass = new ConcurrentHashMap<>();

    private record Request(
            String name,
            Envelope envelope,
            List<WorkloadExit.Instance> instances,
            WorkloadExit.Instance proposal,
            String data)
            implements WorkloadExit.Request {}

    private record Instance(String space, String cluster, String channel, boolean isReachable, boolean isSuspended)
            implements WorkloadExit.Instance {}

    /** Has the space's exit choose among the instances, of which the proposal is one. */
    Destination choose(
            Repository.Settings settings,
            String name,
            Envelope envelope,
            List<Destination> instances,
            Destination proposal,
            Function<String, Health> health) {
        WorkloadExit exit = byClass.computeIfAbsent(settings.exit(), this::load);
        List<WorkloadExit.Instance> offered = instances.stream()
                .map(Destination::way)
                .<WorkloadExit.Instance>map(way -> new Instance(
                        way.space(),
                        way.cluster(),
                        way.channel(),
                        health.apply(way.channel()) == Health.GOOD,
                        way.suspended()))
                .toList();
        Request request =
                new Request(name, envelope, offered, offered.get(instances.indexOf(proposal)), settings.exitData());
        try {
            int chosen = offered.indexOf(Objects.requireNonNull(exit.choose(request), "it returned null"));
            if (chosen < 0) {
                throw new IllegalStateException("it returned an instance that it was not offered");
            }
            return instances.get(chosen);
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw new QSpaceException(
                    Reason.CLUSTER_UNRESOLVED,
                    FAILED,
                    "Workload exit %s failed to choose an instance of %s: %s; mend it, or clear CLWLEXIT"
                            .formatted(settings.exit(), name, e),
                    e);
        }
    }

    private WorkloadExit load(String className) {
        try {
            return Stream.of(openersLoader.get(), Exits.class.getClassLoader())
                    .filter(Objects::nonNull)
                    .flatMap(loader -> ServiceLoader.load(WorkloadExit.class, loader).stream())
                    .filter(provider -> provider.type().getName().equals(className))
                    .findFirst()
                    .orElseThrow(() -> notLoaded(className, "no jar on the class path lists it as a service", null))
                    .get();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw notLoaded(className, e.toString(), e);
        }
    }

    private static QSpaceException notLoaded(String className, String why, @Nullable Throwable cause) {
        return new QSpaceException(
                Reason.CLUSTER_UNRESOLVED,
                NOT_LOADED,
                "Workload exit %s cannot be loaded: %s; check META-INF/services/%s, or clear CLWLEXIT"
                        .formatted(className, why, WorkloadExit.class.getName()),
                cause);
    }
}
