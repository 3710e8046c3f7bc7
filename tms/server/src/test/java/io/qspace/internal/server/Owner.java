package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** An application that has a space open, so that it is running. */
final class Owner implements AutoCloseable {
    final SpaceSession session;
    private final Sessions guests;

    Owner(Path directory) {
        try (Space space = Space.open(SpaceUrl.parse("qspace:file:" + directory))) {
            session = space.openSession();
            guests = FileSpaceProvider.guestsOf(space);
        }
    }

    /** Serves the space on a free port of loopback. */
    TcpListener listen() {
        return TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), guests);
    }

    /** Defines an object from pairs of an attribute and its value. */
    void define(ObjectKind kind, String name, Object... pairs) {
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            attributes.put(pairs[i].toString(), pairs[i + 1].toString());
        }
        session.administer(new ObjectCommand.Define(new Definition(kind, name, attributes), Optional.empty(), true));
    }

    void queue(String name, Object... pairs) {
        define(ObjectKind.LOCAL_QUEUE, name, pairs);
    }

    MessageId put(String queue, Envelope message) {
        return session.put(queue, message, Scope.AUTO_COMMIT).id();
    }

    void put(String queue, String... texts) {
        Stream.of(texts).forEach(text -> put(queue, Envelope.text(text)));
    }

    List<Delivery> browse(String queue) {
        try (QueueReader reader = session.openBrowser(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    long depth(String queue) {
        return session.administer(new Command.DescribeQueue(queue)).depth();
    }

    List<String> texts(String queue) {
        return browse(queue).stream().map(Delivery::text).toList();
    }

    /** Leaves a branch in doubt that would put one message on a queue. */
    void prepare(BranchId branch, String queue, String text) throws XAException {
        session.xaStart(branch, XAResource.TMNOFLAGS, Duration.ofMinutes(5));
        session.put(queue, Envelope.text(text), Scope.BRANCH);
        session.xaEnd(branch, XAResource.TMSUCCESS);
        session.xaPrepare(branch);
    }

    /** Returns the attributes of the space and of every queue that is not built in. */
    Map<String, Map<String, String>> definitions() {
        Map<String, Map<String, String>> all = new TreeMap<>();
        Stream.of(ObjectKind.SPACE, ObjectKind.LOCAL_QUEUE)
                .flatMap(kind -> session.administer(new ObjectCommand.Inquire(kind, "*")).objects().stream())
                .filter(found -> !found.builtIn() || found.definition().kind() == ObjectKind.SPACE)
                .forEach(found ->
                        all.put(found.definition().name(), found.definition().attributes()));
        return all;
    }

    @Override
    public void close() {
        session.close();
    }
}
