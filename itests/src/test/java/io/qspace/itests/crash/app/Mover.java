package io.qspace.itests.crash.app;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import jakarta.ejb.Stateless;
import java.time.Duration;

/** Takes a job's request, performs it and replies, with its resources joining in either order. */
@Stateless
public class Mover {
    public void move(String queue, String job) {
        boolean databaseFirst = queue.equals("EJB_DATABASE_FIRST");
        if (databaseFirst) {
            Jobs.perform(job);
        }
        try (Queues queues = Jobs.lookup("qspace/QueueSpace", QueueSpace.class).connect()) {
            Delivery request = queues.dequeue(queue, Match.correlationId(job), Duration.ofMinutes(1))
                    .orElseThrow();
            queues.enqueue(Jobs.REPLIES, Envelope.text(request.text()));
        }
        if (!databaseFirst) {
            Jobs.perform(job);
        }
    }
}
