package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * An engine's {@link Attendant}s, which are made when they are first needed. Thread-safe. One that fails is logged, and
 * stops neither the space nor the others.
 */
public final class Attendants implements Closeable {
    private static final System.Logger LOG = System.getLogger(Attendants.class.getName());

    private final Engine engine;
    private final List<Attendant> all = new CopyOnWriteArrayList<>();
    private final Sessions sessions = new OwnSessions();
    private boolean loaded;
    private volatile boolean started;

    Attendants(Engine engine) {
        this.engine = engine;
    }

    /** Starts those on the class path, and then those given. For the engine's owner. Harmless when repeated. */
    public void start(Attendant... further) {
        if (started) {
            return;
        }
        load();
        all.addAll(List.of(further));
        started = true;
        all.forEach(attendant -> safely(attendant::start));
    }

    /** Returns what each of them is given. */
    public Sessions sessions() {
        return sessions;
    }

    /** Closes them, the last first. Harmless when repeated. */
    @Override
    public void close() {
        List<Attendant> closing;
        synchronized (this) {
            loaded = true;
            started = false;
            closing = new ArrayList<>(all);
        }
        Collections.reverse(closing);
        for (Attendant attendant : closing) {
            safely(attendant::close);
            all.remove(attendant);
        }
    }

    Object perform(AttendantCommand<?> command, String principal) {
        load();
        for (Attendant attendant : all) {
            if (attendant.carriesOut(command)) {
                return attendant.perform(command, principal);
            }
        }
        engine.guard.requireWorking();
        if (command instanceof ChannelCommand<?> onChannels) {
            return engine.channels.perform(onChannels, principal);
        }
        if (command instanceof ListenerCommand) {
            return new ListenerCommand.Listening(List.of());
        }
        throw command.unattended();
    }

    void changed(Definition definition) {
        if (started) {
            all.forEach(attendant -> safely(() -> attendant.changed(definition)));
        }
    }

    private synchronized void load() {
        if (!loaded) {
            loaded = true;
            safely(() -> ServiceLoader.load(Attendant.Provider.class, Attendants.class.getClassLoader())
                    .forEach(provider -> safely(() -> all.add(provider.attend(sessions)))));
        }
    }

    private void safely(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
            if (engine.isWorking()) {
                LOG.log(WARNING, "Space " + engine.identity().name() + " goes on without one of its parts", e);
            }
        }
    }

    private final class OwnSessions implements Sessions {
        @Override
        public SpaceSession open(Caller caller, boolean autoCreate) {
            return engine.openSession(caller, autoCreate, () -> {});
        }

        @Override
        public Definition settings() {
            return engine.guard.call(
                    () -> engine.catalog.require(ObjectKind.SPACE, "").definition());
        }

        @Override
        public boolean isReplicated() {
            return engine.journal.isReplicated();
        }
    }
}
