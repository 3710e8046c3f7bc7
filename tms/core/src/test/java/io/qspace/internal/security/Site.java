package io.qspace.internal.security;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.mqsc.Dump;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A space, and callers that are said to come from anywhere. No socket is opened. */
final class Site {
    final SimulatedSpace space = new SimulatedSpace();

    /** A caller over the network: on loopback and the default channel, unless it is told otherwise. */
    final class Call {
        private String user = "someone";
        private Optional<String> password = Optional.empty();
        private String channel = "";
        private String address = "127.0.0.1";
        private Optional<Arrival.Tls> tls = Optional.empty();
        private Optional<String> peer = Optional.empty();
        private Instance instance = Instance.current();
        private boolean autoCreate;

        Call as(String name) {
            user = name;
            return this;
        }

        Call as(String name, String secret) {
            password = Optional.of(secret);
            return as(name);
        }

        Call on(String name) {
            channel = name;
            return this;
        }

        Call from(String literal) {
            address = literal;
            return this;
        }

        Call showing(String subject, String issuer) {
            tls = Optional.of(new Arrival.Tls("TLS_AES_256_GCM_SHA384", Optional.of(subject), Optional.of(issuer)));
            return this;
        }

        Call ofSpace(String name) {
            peer = Optional.of(name);
            return this;
        }

        Call in(Instance process) {
            instance = process;
            return this;
        }

        Call autoCreating() {
            autoCreate = true;
            return this;
        }

        SpaceSession open() {
            try {
                Arrival arrival = new Arrival(channel, InetAddress.getByName(address), tls, peer, instance);
                return space.engine()
                        .openSession(new Caller(user, password, Optional.of(arrival)), autoCreate, () -> {});
            } catch (UnknownHostException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Returns whom the caller runs as. */
        String name() {
            try (SpaceSession session = open()) {
                return nameOf(session);
            }
        }

        AbstractThrowableAssert<?, ?> isRefused() {
            return assertDenied(this::open);
        }
    }

    Site() {
        ok("ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)");
    }

    /** Returns a site that takes names on their word, which spares tests of rights the hashing. */
    static Site trustingNames(String script) {
        Site site = new Site();
        site.ok("ALTER QMGR CONNAUTH(' ')");
        site.letIn("ann", "bob");
        site.ok(script);
        return site;
    }

    static AbstractThrowableAssert<?, ?> assertDenied(ThrowingCallable call) {
        return assertRefused(Reason.NOT_AUTHORIZED, 2035, call);
    }

    Call call() {
        return new Call();
    }

    SpaceSession as(String user) {
        return call().as(user).open();
    }

    SpaceSession locally(String user, String password) {
        return space.engine().openSession(new Caller(user, Optional.of(password), Optional.empty()), false, () -> {});
    }

    void letIn(String... users) {
        for (String user : users) {
            ok("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('%s') AUTHADD(CONNECT)".formatted(user));
        }
    }

    void grant(String user, String authorities, String queues) {
        ok("SET AUTHREC PROFILE('%s') OBJTYPE(QUEUE) PRINCIPAL('%s') AUTHADD(%s)".formatted(queues, user, authorities));
    }

    String ok(String script) {
        return ok(space.session(), script);
    }

    static String ok(SpaceSession session, String script) {
        Report report = Report.of(ScriptText.of(script), session);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    String refused(String script) {
        return refused(space.session(), script);
    }

    static String refused(SpaceSession session, String script) {
        Report report = Report.of(ScriptText.of(script), session);
        assertThat(report.exitCode()).as(report.text()).isNotZero();
        return report.text();
    }

    String dump() {
        StringBuilder script = new StringBuilder();
        Dump.write(space.session(), line -> script.append(line).append('\n'));
        return script.toString();
    }

    /** Anyone may send to a temporary queue of their own, and the message says who did. */
    String nameOf(SpaceSession session) {
        String queue = session.administer(new Command.CreateTemporaryQueue())
                .definition()
                .name();
        session.put(queue, Envelope.empty(), Scope.AUTO_COMMIT);
        return space.browse(queue).get(0).sender();
    }
}
