package io.qspace.itests.container.visibility;

import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.note;

import io.qspace.api.Delivery;
import io.qspace.api.QueueSpace;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.itests.container.visibility.BetweenCommits.Sight;
import jakarta.ejb.MessageDriven;
import java.util.concurrent.CompletableFuture;

/** The request's text says where its space is bound. */
@MessageDriven
@ServiceName("WATCHED")
public class Watched implements Service {
    static final CompletableFuture<Sight> SIGHT = new CompletableFuture<>();

    @Override
    public Reply call(Delivery request) {
        String replies = request.envelope().replyTo().orElseThrow();
        BetweenCommits.watch(lookup(request.text(), QueueSpace.class), replies, SIGHT);
        note(replies);
        return Reply.success();
    }
}
