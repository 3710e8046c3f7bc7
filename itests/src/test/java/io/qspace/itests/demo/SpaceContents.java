package io.qspace.itests.demo;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static io.qspace.example.bank.BankQueues.ANSWERS;
import static io.qspace.example.bank.BankQueues.TRANSFER;

import io.qspace.api.Delivery;
import io.qspace.api.Queues;
import io.qspace.example.bank.Answer;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.itests.demo.Evidence.Answered;
import io.qspace.se.QueueSpaceClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** What the queue space of a server holds. Messages held by a branch in doubt are not listed. */
record SpaceContents(List<String> inDoubt, List<Answered> answers, List<String> unprocessed) {
    private static final Duration LONGEST_RETRY_DELAY = Duration.ofSeconds(15);

    /** Reads a copy, so that the server finds its files just as the crash left them. */
    static SpaceContents read(Path space, Path copy) throws IOException {
        try {
            PathUtils.copyDirectory(space, Files.createDirectory(copy));
            return open("qspace:file:" + copy + "?mustExist=true");
        } finally {
            PathUtils.deleteDirectory(copy);
        }
    }

    private static SpaceContents open(String url) {
        try (var opened = Space.open(SpaceUrl.parse(url));
                var session = opened.openSession();
                var client = QueueSpaceClient.open(url);
                var queues = client.connect()) {
            List<String> inDoubt = session.administer(new Command.ListInDoubt()).branches().stream()
                    .map(status -> status.branch().toString())
                    .toList();
            // With nothing in doubt, a message that is counted but not available only awaits its retry.
            Duration wait = inDoubt.isEmpty() ? LONGEST_RETRY_DELAY : Duration.ZERO;
            return new SpaceContents(
                    inDoubt,
                    drain(queues, wait, ANSWERS).stream()
                            .map(answer -> new Answered(
                                    transferOf(answer), Answer.of(answer).status()))
                            .toList(),
                    drain(queues, wait, TRANSFER, SPACE_ERROR_QUEUE).stream()
                            .map(SpaceContents::transferOf)
                            .toList());
        }
    }

    long answersTo(String transfer) {
        return answers.stream()
                .filter(answer -> answer.transfer().equals(transfer))
                .count();
    }

    private static List<Delivery> drain(Queues queues, Duration wait, String... names) {
        List<Delivery> messages = new ArrayList<>();
        queues.begin();
        for (String name : names) {
            for (long left = queues.depth(name); left > 0; left--) {
                queues.dequeue(name, wait).ifPresent(messages::add);
            }
        }
        queues.commit();
        return messages;
    }

    private static String transferOf(Delivery message) {
        return message.correlationId().orElse("a message with no correlation id");
    }
}
