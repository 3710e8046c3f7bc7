package io.qspace.example.bank;

import io.qspace.api.Delivery;
import io.qspace.api.Failure;

/** What became of a transfer. */
public record Answer(Status status, String detail) {
    /** The ends that a transfer can come to. */
    public enum Status {
        APPLIED,
        /** Refused for good. No money moved. */
        REJECTED,
        /** Failed too often, and waits on the error queue for an operator. No money has moved yet. */
        PARKED
    }

    /** Reads the service's reply, or the notice that came in its place. */
    public static Answer of(Delivery message) {
        return message.failure().map(Answer::ofFailure).orElseGet(() -> new Answer(Status.APPLIED, message.text()));
    }

    private static Answer ofFailure(Failure failure) {
        return new Answer(failure.kind() == Failure.Kind.REJECTED ? Status.REJECTED : Status.PARKED, failure.cause());
    }
}
