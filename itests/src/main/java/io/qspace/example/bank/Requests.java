package io.qspace.example.bank;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;

/** A transfer as a message. */
final class Requests {
    private static final Jsonb JSON = JsonbBuilder.create();

    private Requests() {}

    /** Has the reply, or the notice of a failure, sent to one queue under the transfer's id. */
    static Envelope write(Transfer transfer) {
        return Envelope.text(JSON.toJson(transfer))
                .correlationId(transfer.id())
                .replyTo(BankQueues.ANSWERS)
                .failTo(BankQueues.ANSWERS);
    }

    static Transfer read(Delivery request) {
        return JSON.fromJson(request.text(), Transfer.class);
    }
}
