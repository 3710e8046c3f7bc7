package io.qspace.itests.crash;

import static io.qspace.itests.crash.app.Jobs.REPLIES;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.BranchStatus;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.apache.commons.io.file.PathUtils;

/** The jobs' messages, seen from outside the server. The text of each is its job's name. */
record JobQueues(Path directory) {
    /**
     * What the space holds.
     *
     * @param waiting requests that are available
     * @param prepared requests that a branch in doubt has taken
     */
    record Contents(
            int branchesInDoubt,
            List<String> waiting,
            List<String> prepared,
            List<String> replies,
            List<Delivery> parked) {}

    /** Opens the space in this JVM, which keeps any server out of it. */
    Space hold() {
        return Space.open(SpaceUrl.parse(url(directory)));
    }

    /** Enqueues requests while the server is stopped. */
    void submit(Work work, List<String> jobs) {
        try (var space = QueueSpaceClient.open(url(directory));
                var queues = space.connect()) {
            Stream.of(work.name(), REPLIES).map(QueueDefinition::named).forEach(queues::define);
            jobs.forEach(job -> queues.enqueue(
                    work.name(), Envelope.text(job).correlationId(job).replyTo(REPLIES)));
        }
    }

    /** Reads a copy, so that the server finds its files just as it left them. */
    Contents read(Work... works) throws IOException, XAException {
        Path copy = Files.createTempDirectory(directory.getParent(), "copy");
        try {
            PathUtils.copyDirectory(directory, copy);
            try (Space space = Space.open(SpaceUrl.parse(url(copy) + "?mustExist=true"));
                    SpaceSession session = space.openSession()) {
                return read(session, works);
            }
        } finally {
            PathUtils.deleteDirectory(copy);
        }
    }

    private static Contents read(SpaceSession copy, Work... works) throws XAException {
        List<BranchStatus> inDoubt = copy.administer(new Command.ListInDoubt()).branches();
        List<String> waiting = requests(copy, works);
        List<String> replies =
                browse(copy, REPLIES).stream().map(Delivery::text).toList();
        List<Delivery> parked = browse(copy, QueueDefinition.SPACE_ERROR_QUEUE);
        // What a branch has taken shows when it is rolled back.
        for (BranchStatus status : inDoubt) {
            copy.xaRollback(status.branch());
        }
        List<String> prepared = new ArrayList<>(requests(copy, works));
        waiting.forEach(prepared::remove);
        return new Contents(inDoubt.size(), waiting, prepared, replies, parked);
    }

    private static List<String> requests(SpaceSession session, Work... works) {
        return Stream.of(works)
                .flatMap(work -> browse(session, work.name()).stream())
                .map(Delivery::text)
                .toList();
    }

    private static List<Delivery> browse(SpaceSession session, String queue) {
        try (var reader = session.openReader(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    private static String url(Path directory) {
        return "qspace:file:" + directory;
    }
}
