package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the space's failures into the classic API's exceptions, and those into the simplified API's. */
final class Errors {
    /** Tells a destination in a space that cannot be reached from a URL whose own space is missing. */
    private static final int UNKNOWN_REMOTE_SPACE = 2087;

    interface Call<T> {
        T call() throws JMSException;
    }

    interface NullableCall<T> {
        @Nullable
        T call() throws JMSException;
    }

    interface Action {
        void run() throws JMSException;
    }

    private Errors() {}

    /** The error code is the name of the {@link Reason}. The failure is linked, for its MQ reason code. */
    static JMSException translate(QSpaceException failure) {
        String message = failure.getMessage();
        String code = failure.reason().name();
        return causedBy(
                failure,
                switch (failure.reason()) {
                    case INVALID_NAME, UNKNOWN_QUEUE, UNKNOWN_OBJECT, WRONG_OBJECT_TYPE ->
                        new InvalidDestinationException(message, code);
                    case UNKNOWN_SPACE ->
                        failure.reasonCode() == UNKNOWN_REMOTE_SPACE
                                ? new InvalidDestinationException(message, code)
                                : new JMSException(message, code);
                    case NOT_AUTHORIZED -> new JMSSecurityException(message, code);
                    case INVALID_SELECTOR -> new InvalidSelectorException(message, code);
                    case QUEUE_FULL, MESSAGE_TOO_LARGE, TRANSACTION_TOO_LARGE ->
                        new ResourceAllocationException(message, code);
                    case ROLLED_BACK -> new TransactionRolledBackException(message, code);
                    case CLOSED, TRANSACTION_STATE, QUEUE_IN_USE -> new IllegalStateException(message, code);
                    default -> new JMSException(message, code);
                });
    }

    static JMSRuntimeException unchecked(JMSException failure) {
        String message = failure.getMessage();
        String code = failure.getErrorCode();
        if (failure instanceof IllegalStateException) {
            return new IllegalStateRuntimeException(message, code, failure);
        } else if (failure instanceof InvalidClientIDException) {
            return new InvalidClientIDRuntimeException(message, code, failure);
        } else if (failure instanceof InvalidDestinationException) {
            return new InvalidDestinationRuntimeException(message, code, failure);
        } else if (failure instanceof InvalidSelectorException) {
            return new InvalidSelectorRuntimeException(message, code, failure);
        } else if (failure instanceof JMSSecurityException) {
            return new JMSSecurityRuntimeException(message, code, failure);
        } else if (failure instanceof MessageFormatException) {
            return new MessageFormatRuntimeException(message, code, failure);
        } else if (failure instanceof MessageNotWriteableException) {
            return new MessageNotWriteableRuntimeException(message, code, failure);
        } else if (failure instanceof ResourceAllocationException) {
            return new ResourceAllocationRuntimeException(message, code, failure);
        } else if (failure instanceof TransactionInProgressException) {
            return new TransactionInProgressRuntimeException(message, code, failure);
        } else if (failure instanceof TransactionRolledBackException) {
            return new TransactionRolledBackRuntimeException(message, code, failure);
        }
        return new JMSRuntimeException(message, code, failure);
    }

    static <T> T callUnchecked(Call<T> call) {
        return Objects.requireNonNull(findUnchecked(call::call));
    }

    static <T> @Nullable T findUnchecked(NullableCall<T> call) {
        try {
            return call.call();
        } catch (JMSException e) {
            throw unchecked(e);
        }
    }

    static void runUnchecked(Action action) {
        try {
            action.run();
        } catch (JMSException e) {
            throw unchecked(e);
        }
    }

    static MessageFormatException badFormat(String message, Exception cause) {
        return causedBy(cause, new MessageFormatException(message));
    }

    static IllegalStateException closed(String what) {
        return new IllegalStateException("The " + what + " is closed; create another", Reason.CLOSED.name());
    }

    static InvalidDestinationException badDestination(QSpaceException cause) {
        return causedBy(cause, new InvalidDestinationException(cause.getMessage(), Reason.INVALID_NAME.name()));
    }

    static JMSException failed(String what, Throwable cause) {
        return causedBy(cause, new JMSException(what + ": " + cause));
    }

    private static <T extends JMSException> T causedBy(Throwable cause, T failure) {
        if (cause instanceof Exception linked) {
            failure.setLinkedException(linked);
        }
        failure.initCause(cause);
        return failure;
    }
}
