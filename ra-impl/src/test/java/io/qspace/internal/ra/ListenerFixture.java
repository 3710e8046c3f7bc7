package io.qspace.internal.ra;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.ra.ListenerActivationSpec;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Deploys listeners by their activation properties, and administers their space as a script would. */
abstract class ListenerFixture extends AdapterFixture {
    final BlockingQueue<Message> received = new LinkedBlockingQueue<>();

    /** Takes properties as {@code Name=value}, and returns what undeploys the listener. */
    final Runnable listen(String... properties) throws Exception {
        return listen(received::add, properties);
    }

    final Runnable listen(MessageListener listener, String... properties) throws Exception {
        var spec = new ListenerActivationSpec();
        for (String property : properties) {
            String[] parts = property.split("=", 2);
            spec.getClass().getMethod("set" + parts[0], String.class).invoke(spec, parts[1]);
        }
        Beans beans = new Beans(coordinator, listener);
        adapter.endpointActivation(beans, spec);
        return () -> adapter.endpointDeactivation(beans, spec);
    }

    final Message next() throws InterruptedException {
        return Objects.requireNonNull(received.poll(Server.WAIT.toSeconds(), SECONDS), "Nothing was delivered");
    }

    final String nextText() throws InterruptedException, JMSException {
        return next().getBody(String.class);
    }

    final void define(ObjectKind kind, String name, Map<String, String> attributes) {
        administer(new ObjectCommand.Define(new Definition(kind, name, attributes), Optional.empty(), false));
    }

    final <R> R administer(Command<R> command) {
        try (SpaceSession session = adapter.spaces().openSession(SpaceUrl.parse(url))) {
            return session.administer(command);
        }
    }
}
