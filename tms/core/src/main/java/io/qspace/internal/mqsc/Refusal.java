package io.qspace.internal.mqsc;

import io.qspace.api.QSpaceException;

/** A valid command that could not be carried out. Its message is the cause and the next step. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int ERROR = 8101;

    private final int code;
    private final String summary;

    Refusal(int code, String summary, String cause) {
        super(cause, null, false, false);
        this.code = code;
        this.summary = summary;
    }

    static Refusal notFound(String name, String cause) {
        return new Refusal(8147, "QSpace object " + SyntaxError.cite(name) + " not found.", cause);
    }

    static Refusal unsupported(String cause) {
        return new Refusal(ERROR, "QSpace cannot do this.", cause);
    }

    /** Gives the space's error the code that MQ would. */
    static Refusal of(QSpaceException failure) {
        String cause = String.valueOf(failure.getMessage());
        return switch (failure.reason()) {
            case UNKNOWN_OBJECT, UNKNOWN_QUEUE -> new Refusal(8147, "QSpace object not found.", cause);
            case OBJECT_EXISTS -> new Refusal(8150, "QSpace object already exists.", cause);
            case WRONG_OBJECT_TYPE -> new Refusal(8151, "QSpace object has different type.", cause);
            case NOT_AUTHORIZED -> new Refusal(8135, "Not authorized.", cause);
            case QUEUE_IN_USE -> new Refusal(8148, "QSpace object in use.", cause);
            case QUEUE_NOT_EMPTY -> new Refusal(8143, "QSpace queue not empty.", cause);
            default -> new Refusal(ERROR, "QSpace error (" + failure.reasonCode() + ") has occurred.", cause);
        };
    }

    Answer answer() {
        return Answer.error(code, summary);
    }
}
