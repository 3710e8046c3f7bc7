package io.qspace.internal.net;

import static io.qspace.internal.model.ListenerAttributes.CONTROL;
import static io.qspace.internal.model.ListenerAttributes.IPADDR;
import static io.qspace.internal.model.ListenerAttributes.PORT;
import static io.qspace.internal.model.ListenerAttributes.TRPTYPE;
import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.mqsc.Catalog;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.ListenerCommand.ListenerStatus;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Runs a space's LISTENER objects. Its monitor guards its state, and is not held while connections finish. */
public final class DefinedListeners implements Attendant {
    private static final System.Logger LOG = System.getLogger(DefinedListeners.class.getName());

    private final Sessions sessions;
    private final Map<String, Running> running = new TreeMap<>();

    /** Those that were stopped, and may still have connections. */
    private final List<TcpListener> retired = new ArrayList<>();

    private boolean serving;

    private record Running(TcpListener listener, Instant since) {}

    /** Found by {@link java.util.ServiceLoader}. */
    public static final class Provider implements Attendant.Provider {
        @Override
        public Attendant attend(Sessions sessions) {
            return new DefinedListeners(sessions);
        }
    }

    private DefinedListeners(Sessions sessions) {
        this.sessions = sessions;
    }

    /** A listener that cannot start does not stop the space, which is needed to mend its definition. */
    @Override
    public synchronized void start() {
        serving = true;
        for (Definition definition : definitions()) {
            try {
                if (!definition.get(CONTROL).equals("MANUAL")) {
                    start(definition);
                }
            } catch (QSpaceException e) {
                LOG.log(ERROR, "Listener %s did not start. %s".formatted(definition.name(), e.getMessage()));
            }
        }
    }

    @Override
    public void changed(Definition definition) {
        if (definition.kind() == ObjectKind.LISTENER && find(definition.name()).isEmpty()) {
            stop(definition.name());
        }
    }

    @Override
    public synchronized boolean carriesOut(AttendantCommand<?> command) {
        return serving && command instanceof ListenerCommand;
    }

    @Override
    public Object perform(AttendantCommand<?> command, String principal) {
        if (command instanceof ListenerCommand.StartListener start) {
            start(find(start.listener())
                    .orElseThrow(() -> new QSpaceException(
                            Reason.UNKNOWN_OBJECT, "There is no listener " + start.listener() + "; define it first")));
            return describe(start.listener());
        }
        if (command instanceof ListenerCommand.StopListener stop) {
            stop(stop.listener());
            return describe(stop.listener());
        }
        return describe(((ListenerCommand.InquireListeners) command).pattern());
    }

    @Override
    public void close() {
        List<TcpListener> all;
        synchronized (this) {
            serving = false;
            List.copyOf(running.keySet()).forEach(this::stop);
            all = List.copyOf(retired);
            retired.clear();
        }
        all.forEach(TcpListener::shutDown);
    }

    private synchronized void start(Definition definition) {
        if (serving && !running.containsKey(definition.name())) {
            TcpListener listener = TcpListener.start(endpointOf(definition), sessions);
            running.put(definition.name(), new Running(listener, Instant.now()));
        }
    }

    private synchronized void stop(String name) {
        Running stopped = running.remove(name);
        if (stopped != null) {
            stopped.listener().stopAccepting();
            retired.add(stopped.listener());
        }
        List<TcpListener> deserted =
                retired.stream().filter(each -> each.sessions() == 0).toList();
        deserted.forEach(TcpListener::close);
        retired.removeAll(deserted);
    }

    private synchronized ListenerCommand.Listening describe(String pattern) {
        List<ListenerStatus> found = new ArrayList<>();
        running.forEach((name, each) -> {
            Endpoint at = each.listener().endpoint();
            if (Schema.matches(pattern, name)) {
                found.add(new ListenerStatus(
                        name,
                        at.host(),
                        at.port(),
                        each.since(),
                        each.listener().sessions()));
            }
        });
        return new ListenerCommand.Listening(found);
    }

    private Optional<Definition> find(String name) {
        return definitions().stream().filter(each -> each.name().equals(name)).findFirst();
    }

    private List<Definition> definitions() {
        try (SpaceSession session = sessions.open(Caller.ofSpace("listener"), false)) {
            return Catalog.definitions(session, ObjectKind.LISTENER);
        }
    }

    /** No address means loopback, where in IBM MQ it means all. */
    private static Endpoint endpointOf(Definition definition) {
        if (!definition.get(TRPTYPE).equals("TCP")) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The %s has TRPTYPE(%s); only TCP is served"
                            .formatted(definition.title(), definition.get(TRPTYPE)));
        }
        String address = definition.get(IPADDR).strip();
        int port = definition.get(PORT).intValue();
        return new Endpoint(address.isEmpty() ? Endpoint.LOOPBACK : address, port == 0 ? Endpoint.DEFAULT_PORT : port);
    }
}
