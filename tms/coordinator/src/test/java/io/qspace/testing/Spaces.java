package io.qspace.testing;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Queues;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/** Works on a space directly, with no coordinator. */
public final class Spaces {
    private Spaces() {}

    public static String url(Path directory) {
        return "qspace:file:" + directory + "?autoCreate=true";
    }

    public static void put(String url, String queue, List<Envelope> messages) {
        try (var space = QueueSpaceClient.open(url);
                Queues queues = space.connect()) {
            queues.begin();
            messages.forEach(message -> queues.enqueue(queue, message));
            queues.commit();
        }
    }

    /** Returns the bodies of the messages that are available, and leaves them in place. */
    public static List<String> texts(String url, String queue) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession session = space.openSession();
                QueueReader reader = session.openReader(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(message -> message.orElseThrow().text())
                    .toList();
        }
    }

    public static long depth(String url, String queue) {
        return administer(url, new Command.DescribeQueue(queue)).depth();
    }

    public static List<BranchId> inDoubt(String url) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession session = space.openSession()) {
            return session.xaRecover();
        } catch (XAException e) {
            throw new IllegalStateException(e);
        }
    }

    public static <R> R administer(String url, Command<R> command) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession session = space.openSession()) {
            return session.administer(command);
        }
    }
}
