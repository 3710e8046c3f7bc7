package io.qspace.internal.port;

import io.qspace.api.QueueDefinition;
import java.time.Instant;
import java.util.List;

/**
 * An administrative request. Every tool and annotation translates to these. A change is durable when the call returns
 * and is no part of any transaction.
 *
 * @param <R> the result
 */
public sealed interface Command<R> {
    /** Gives a command's result its type. */
    R result(Object value);

    /** A command that answers with the state of one queue. */
    sealed interface OnQueue extends Command<QueueStatus> {
        @Override
        default QueueStatus result(Object value) {
            return (QueueStatus) value;
        }
    }

    /** Creates a queue or replaces its settings. */
    record DefineQueue(QueueDefinition definition) implements OnQueue {}

    /** Creates a queue with the default settings, unless it exists. */
    record DeclareQueue(String name) implements OnQueue {}

    /** Describes a queue. An unknown one is an error, unless the URL says {@code autoCreate}. */
    record DescribeQueue(String name) implements OnQueue {}

    /** Creates a queue that ends, with its messages, when this session does. Any session may use it. */
    record CreateTemporaryQueue() implements OnQueue {}

    /** Deletes a temporary queue that has no readers. */
    record DeleteTemporaryQueue(String name) implements OnQueue {}

    /** Lists the branches that {@code recover} would. */
    record ListInDoubt() implements Command<InDoubt> {
        @Override
        public InDoubt result(Object value) {
            return (InDoubt) value;
        }
    }

    /** Commits or rolls back a prepared branch without its coordinator: a heuristic decision. */
    record ForceOutcome(BranchId branch, boolean commit) implements Command<BranchStatus> {
        @Override
        public BranchStatus result(Object value) {
            return (BranchStatus) value;
        }
    }

    /** A queue's settings and its count of committed messages. */
    record QueueStatus(QueueDefinition definition, long depth) {
        private static final String TEMPORARY_PREFIX = "SYSTEM.TEMP.";

        /** Tells from its name alone whether a queue is temporary, as a reply address must. */
        public static boolean isTemporary(String name) {
            return name.startsWith(TEMPORARY_PREFIX);
        }

        public static String temporaryName(long number) {
            return TEMPORARY_PREFIX + Long.toHexString(number);
        }
    }

    /** A branch that waits for its coordinator. Its outcome is {@code PENDING} unless one was forced. */
    record BranchStatus(BranchId branch, String owner, Instant preparedAt, Outcome outcome) {}

    record InDoubt(List<BranchStatus> branches) {}
}
