package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.jms.Address;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A resource adapter's life: its settings, its spaces and its activations. Thread-safe. */
public abstract class Adapter extends SignOnProperties implements ResourceAdapter {
    static final System.Logger LOG = System.getLogger(Adapter.class.getName());

    /** The running instances of this deployment, oldest first. */
    private static final List<Running> RUNNING = new CopyOnWriteArrayList<>();

    private final Spaces spaces = new Spaces();
    private final Declarations declarations = new Declarations(spaces);
    private final LateRollbacks lateRollbacks = new LateRollbacks(this);
    private final List<Activation> activations = new CopyOnWriteArrayList<>();
    private volatile @Nullable Running running;
    private volatile Runnable unregister = () -> {};

    private record Running(BootstrapContext context, Settings settings) {}

    public abstract @Nullable String getUrl();

    public abstract @Nullable String getVisibilityHoldMillis();

    public abstract @Nullable String getScript();

    public abstract @Nullable String getListen();

    public static Adapter of(@Nullable ResourceAdapter adapter) throws ResourceException {
        if (adapter instanceof Adapter ours) {
            return ours;
        }
        throw new ResourceException(adapter + " is not this QSpace adapter; name qspace as the resource adapter");
    }

    @Override
    public void start(BootstrapContext context) throws ResourceAdapterInternalException {
        try {
            Running now = new Running(context, settings());
            // WildFly's further adapters share the first one's settings, and must not apply its script again.
            if (RUNNING.stream().map(Running::settings).noneMatch(now.settings()::hasScriptOf)) {
                now.settings().script().map(StartScript::read).ifPresent(declarations::add);
            }
            if (RUNNING.stream().map(Running::settings).noneMatch(now.settings()::listensAs)) {
                now.settings()
                        .listen()
                        .map(address -> new Reception(now.settings().url(), address))
                        .ifPresent(declarations::add);
            }
            spaces.start();
            running = now;
            RUNNING.add(now);
            declarations.apply(now.settings().url(), context.getWorkManager());
            unregister = SpaceAdministration.register(spaces, now.settings().url());
            LOG.log(
                    INFO,
                    () -> "QSpace %s uses %s"
                            .formatted(Product.VERSION, now.settings().url()));
        } catch (QSpaceException | RejectedExecutionException e) {
            stop();
            throw new ResourceAdapterInternalException("QSpace cannot start: " + e.getMessage(), e);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Another instance's entry may be equal, and must stay.
    public void stop() {
        unregister.run();
        unregister = () -> {};
        activations.forEach(Activation::requestStop);
        activations.forEach(this::deactivate);
        declarations.stopServing();
        Running ended = running;
        running = null;
        RUNNING.removeIf(each -> each == ended);
        spaces.stop();
    }

    @Override
    public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec) throws ResourceException {
        if (!(spec instanceof ActivationProperties properties)) {
            throw new NotSupportedException(spec + " is not an activation spec of this QSpace adapter");
        }
        Running now = running;
        if (now == null) {
            throw new ResourceException("The QSpace adapter is not running; deploy it before the application");
        }
        String refusal = "Cannot deliver to " + Activation.consumer(endpoints) + ": ";
        try {
            Activation activation = new Activation(this, now.context(), endpoints, properties);
            activation.start();
            activations.add(activation);
        } catch (QSpaceException e) {
            throw new InvalidPropertyException(refusal + e.getMessage(), e);
        } catch (RejectedExecutionException | NoSuchMethodException e) {
            throw new ResourceException(refusal + e.getMessage(), e);
        }
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory endpoints, ActivationSpec spec) {
        activations.stream().filter(each -> each.isFor(endpoints, spec)).forEach(this::deactivate);
    }

    /** Returns a resource for each space and user of these specs. They hold nothing open, since nobody closes them. */
    @Override
    public XAResource[] getXAResources(ActivationSpec @Nullable [] specs) throws ResourceException {
        Map<String, XAResource> bySpace = new LinkedHashMap<>();
        try {
            for (ActivationSpec spec : specs == null ? new ActivationSpec[0] : specs) {
                if (spec instanceof ActivationProperties properties) {
                    SpaceUrl url = spaceOf(properties);
                    bySpace.putIfAbsent(
                            url.location() + " " + url.visitor(),
                            ContainerResource.over(new LinkSlot(this, url, null)));
                }
            }
        } catch (QSpaceException e) {
            throw new ResourceException(e.getMessage(), e);
        }
        return bySpace.values().toArray(XAResource[]::new);
    }

    /** Has a queue created, as soon as this adapter runs and its space is open. */
    public final void declare(Address queue) throws ResourceException {
        try {
            declarations.add(queue.target());
            Running now = running;
            if (now != null) {
                declarations.apply(now.settings().url(), now.context().getWorkManager());
            }
        } catch (QSpaceException | RejectedExecutionException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }

    Spaces spaces() {
        return spaces;
    }

    LateRollbacks lateRollbacks() {
        return lateRollbacks;
    }

    /** Runs a task that ends when the adapter stops, at the latest. */
    void inBackground(Runnable task) {
        Running now = running;
        if (now == null) {
            throw new RejectedExecutionException("the adapter is not running");
        }
        LongWork.schedule(now.context().getWorkManager(), task, () -> {});
    }

    Settings settings() {
        Running now = running;
        return now != null
                ? now.settings()
                : Settings.resolve(
                        getUrl(),
                        signOn(),
                        getVisibilityHoldMillis(),
                        getScript(),
                        getListen(),
                        RUNNING.stream().findFirst().map(Running::settings));
    }

    Link openLink(SpaceUrl url) {
        return linkOver(spaces.openSession(url), url);
    }

    Link linkOver(SpaceSession session, SpaceUrl url) {
        return new Link(session, url.transactionTimeout(), new RegistryHold(this));
    }

    /** Tells whether the calling thread has a transaction that can no longer commit. */
    boolean isTransactionDoomed() {
        return switch (registry()
                .map(TransactionSynchronizationRegistry::getTransactionStatus)
                .orElse(Status.STATUS_NO_TRANSACTION)) {
            case Status.STATUS_MARKED_ROLLBACK, Status.STATUS_ROLLING_BACK, Status.STATUS_ROLLEDBACK -> true;
            default -> false;
        };
    }

    Optional<TransactionSynchronizationRegistry> registry() {
        return Optional.ofNullable(running).map(now -> now.context().getTransactionSynchronizationRegistry());
    }

    private SpaceUrl spaceOf(ActivationProperties spec) {
        return activations.stream()
                .filter(each -> each.spec() == spec)
                .findAny()
                .map(Activation::url)
                .orElseGet(() -> new Planner(spec).space(this));
    }

    private void deactivate(Activation activation) {
        activation.stop();
        activations.remove(activation);
    }
}
