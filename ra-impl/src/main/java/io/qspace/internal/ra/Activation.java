package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.internal.client.Link;
import io.qspace.internal.delivery.DeliveryGate;
import io.qspace.internal.delivery.DeliveryLoop;
import io.qspace.internal.delivery.DeliveryPlan;
import io.qspace.internal.delivery.Endpoint;
import io.qspace.internal.delivery.Host;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;

/** One message-driven bean's delivery loop, hosted by the container. */
final class Activation implements Host {
    /** A crash takes the whole JVM, so a suspect message must be alone among all the adapter's instances. */
    private static final DeliveryGate GATE = new DeliveryGate();

    private final Adapter adapter;
    private final BootstrapContext context;
    private final MessageEndpointFactory endpoints;
    private final ActivationProperties spec;
    private final SpaceUrl url;
    private final DeliveryPlan plan;
    private final Method method;
    private final boolean transacted;
    private final DeliveryLoop loop;

    Activation(Adapter adapter, BootstrapContext context, MessageEndpointFactory endpoints, ActivationProperties spec)
            throws NoSuchMethodException {
        this.adapter = adapter;
        this.context = context;
        this.endpoints = endpoints;
        this.spec = spec;
        this.plan = new Planner(spec).plan(consumer(endpoints), endpoints.getEndpointClass());
        this.url = new Planner(spec).space(adapter);
        this.method = BeanEndpoint.method(plan.role());
        this.transacted = endpoints.isDeliveryTransacted(method);
        this.loop = new DeliveryLoop(plan, this, GATE);
    }

    static String consumer(MessageEndpointFactory endpoints) {
        Class<?> bean = endpoints.getEndpointClass();
        return bean == null ? endpoints.getActivationName() : bean.getName();
    }

    void start() {
        loop.start();
        Adapter.LOG.log(INFO, () -> "Started " + plan);
    }

    void requestStop() {
        loop.requestStop();
    }

    void stop() {
        loop.stop();
    }

    boolean isFor(MessageEndpointFactory otherEndpoints, ActivationSpec otherSpec) {
        return endpoints.equals(otherEndpoints) && spec == otherSpec;
    }

    ActivationProperties spec() {
        return spec;
    }

    SpaceUrl url() {
        return url;
    }

    @Override
    public void execute(Runnable worker) {
        LongWork.schedule(context.getWorkManager(), worker, () -> {
            Adapter.LOG.log(INFO, () -> "Stopping " + plan + ", because the work manager wants its threads back");
            loop.requestStop();
        });
    }

    @Override
    public Link openLink() {
        return adapter.openLink(url);
    }

    @Override
    public Endpoint openEndpoint(Link link) throws ResourceException {
        ContainerResource resource = transacted ? ContainerResource.over(new LinkSlot(adapter, url, link)) : null;
        return new BeanEndpoint(adapter, endpoints.createEndpoint(resource), method, resource);
    }
}
