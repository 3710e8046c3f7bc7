package io.qspace.internal.server.serve;

import io.qspace.api.QueueDefinition;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.coordinator.Coordinator;
import io.qspace.coordinator.Forwarder;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.sql.XADataSource;

/** The coordinator and the services that a configuration file describes. Reading it opens nothing. */
final class Deployment {
    /** What the configuration and the services call the space being served. */
    private static final String MAIN = "main";

    private static final String KEYS = "log, autoCreate, transactionTimeoutSeconds, recoveryIntervalMillis,"
            + " visibilityHoldMillis and space.NAME; with dataSource.NAME.class, also .maxConnections and"
            + " .property.PROPERTY; with service.NAME.class, also .space, .queue, .concurrency and .transacted";
    private static final int MAX_COUNT = 1000;

    private final ConfigFile config;
    private final UserClasses classes;
    private final Coordinator.Builder builder;
    private final Set<String> spaces = new TreeSet<>(Set.of(MAIN));
    private final List<Declared> services = new ArrayList<>();

    private record Declared(
            Setting name,
            Class<? extends Service> type,
            String space,
            String queue,
            Optional<Integer> concurrency,
            boolean transacted) {

        Forwarder forwarder(Coordinator coordinator) {
            Forwarder plain =
                    Forwarder.of(UserClasses.create(name, type, coordinator)).queue(queue);
            Forwarder sized = concurrency.map(plain::concurrency).orElse(plain);
            return transacted ? sized : sized.outsideTransaction();
        }
    }

    Deployment(SpaceUrl served, ConfigFile config, UserClasses classes) {
        this.config = config;
        this.classes = classes;
        builder = Coordinator.builder(config.take("log")
                .map(log -> log.apply(Path::of))
                .orElse(FileSpaceProvider.directoryOf(served).resolve("transactions")));
        boolean autoCreate = config.take("autoCreate").map(Setting::flag).orElse(false);
        builder.space(
                MAIN, served.with("autoCreate", String.valueOf(autoCreate)).text());
        number("transactionTimeoutSeconds", 1, 86_400).map(Duration::ofSeconds).ifPresent(builder::transactionTimeout);
        number("recoveryIntervalMillis", 1, 86_400_000).map(Duration::ofMillis).ifPresent(builder::recoveryInterval);
        number("visibilityHoldMillis", 0, 86_400_000).map(Duration::ofMillis).ifPresent(builder::visibilityHold);
        config.takeAll("space\\.([^.]+)").forEach(this::addSpace);
        config.takeAll("dataSource\\.([^.]+)\\.class").forEach(this::addDataSource);
        config.takeAll("service\\.([^.]+)\\.class").forEach(this::addService);
        if (!config.untaken().isEmpty()) {
            throw config.untaken().get(0).invalid("the key is unknown; the keys are " + KEYS);
        }
    }

    /** Makes every service before it starts any, so that a mistake in one leaves all the requests waiting. */
    Coordinator start() {
        Coordinator coordinator = builder.start();
        try {
            List<Forwarder> forwarders = services.stream()
                    .map(service -> service.forwarder(coordinator))
                    .toList();
            for (int i = 0; i < services.size(); i++) {
                coordinator.forward(services.get(i).space(), forwarders.get(i));
            }
            return coordinator;
        } catch (RuntimeException | Error e) {
            coordinator.close();
            throw e;
        }
    }

    private void addSpace(String name, Setting url) {
        url.apply(text -> builder.space(name, text));
        spaces.add(name);
    }

    private void addDataSource(String name, Setting className) {
        String prefix = "dataSource." + name + ".";
        XADataSource source = UserClasses.create(className, classes.load(className, XADataSource.class), null);
        config.takeAll(Pattern.quote(prefix + "property.") + "(.+)")
                .forEach((property, setting) -> UserClasses.set(source, property, setting));
        Optional<Integer> connections = number(prefix + "maxConnections", 1, MAX_COUNT);
        className.apply(unused -> connections.isPresent()
                ? builder.dataSource(name, source, connections.get())
                : builder.dataSource(name, source));
    }

    private void addService(String name, Setting className) {
        String prefix = "service." + name + ".";
        Class<? extends Service> type = classes.load(className, Service.class);
        String queue = config.take(prefix + "queue")
                .map(setting -> setting.apply(QueueDefinition::named).name())
                .or(() -> Optional.ofNullable(type.getAnnotation(ServiceName.class))
                        .map(ServiceName::value))
                .orElseThrow(
                        () -> className.invalid("the class has no @ServiceName; add one, or set " + prefix + "queue"));
        services.add(new Declared(
                className,
                type,
                config.take(prefix + "space").map(this::knownSpace).orElse(MAIN),
                queue,
                number(prefix + "concurrency", 1, MAX_COUNT),
                config.take(prefix + "transacted").map(Setting::flag).orElse(true)));
    }

    private String knownSpace(Setting name) {
        if (!spaces.contains(name.value())) {
            throw name.invalid("give one of " + spaces + ", or add the space as space.NAME");
        }
        return name.value();
    }

    private Optional<Integer> number(String key, int lowest, int highest) {
        return config.take(key).map(setting -> setting.number(lowest, highest));
    }
}
