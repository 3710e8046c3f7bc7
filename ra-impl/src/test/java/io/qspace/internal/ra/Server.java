package io.qspace.internal.ra;

import io.qspace.ra.QSpaceResourceAdapter;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkManager;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;

/** The services that a container gives its adapters: threads and transactions. */
final class Server implements AutoCloseable {
    static final Duration WAIT = Duration.ofSeconds(60);

    final Coordinator coordinator = new Coordinator();
    final Set<Work> working = ConcurrentHashMap.newKeySet();
    final WorkManager workManager = fake(WorkManager.class, (proxy, scheduleWork, arguments) -> {
        Work work = (Work) arguments[0];
        working.add(work);
        new Thread(() -> {
                    work.run();
                    // As WildFly does.
                    work.release();
                    working.remove(work);
                })
                .start();
        return null;
    });
    volatile boolean hasRegistry = true;

    private final List<Adapter> adapters = new CopyOnWriteArrayList<>();

    static void await(Callable<Boolean> condition) {
        Awaitility.await().atMost(WAIT).pollInterval(Duration.ofMillis(5)).until(condition);
    }

    /** Returns an adapter that has not started. Its hold is so long that only a reveal can end it. */
    QSpaceResourceAdapter adapter(String url) {
        var adapter = new QSpaceResourceAdapter();
        adapter.setUrl(url);
        adapter.setVisibilityHoldMillis("3600000");
        adapters.add(adapter);
        return adapter;
    }

    Adapter start(Adapter adapter) throws ResourceException {
        adapter.start(fake(BootstrapContext.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "getWorkManager" -> workManager;
            case "getTransactionSynchronizationRegistry" -> hasRegistry ? coordinator : null;
            default -> throw new UnsupportedOperationException(method.getName());
        }));
        return adapter;
    }

    @Override
    public void close() {
        adapters.forEach(Adapter::stop);
        await(working::isEmpty);
    }

    private static <T> T fake(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
