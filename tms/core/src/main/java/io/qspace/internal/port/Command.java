package io.qspace.internal.port;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.BuiltIns;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An administrative request. Every tool and annotation translates to these. A change is durable when the call returns
 * and is no part of any transaction.
 *
 * @param <R> the result
 */
public sealed interface Command<R>
        permits ChannelCommand.OnChannels,
                ChannelCommand.PingChannel,
                ClusterCommand.OnMembers,
                ClusterCommand.InquireClusterQueues,
                RefreshTls,
                Command.OnQueue,
                Command.OnSpace,
                Command.ListInDoubt,
                Command.ForceOutcome,
                Command.ListBranches,
                Command.Verify,
                Measure,
                AttendantCommand,
                ReplicaCommand,
                ObjectCommand.OnObject,
                ObjectCommand.Inquire,
                MessageCommand.ListMessages,
                MessageCommand.Counting,
                MessageCommand.ReadMessages,
                MessageCommand.ListFailures,
                MessageCommand.Locate,
                ExplainCommand {
    /** Holds a message for each administrative change: who sent it, when, and as its text what. It can only be browsed. */
    String AUDIT_QUEUE = BuiltIns.AUDIT_QUEUE;

    /** Gives a command's result its type. */
    R result(Object value);

    /** Returns what lets a caller who is no administrator give this command, if the checks have no rule of their own for it. */
    default Optional<Right> right() {
        return Optional.empty();
    }

    /** A command that answers with the state of one queue. */
    sealed interface OnQueue extends Command<QueueStatus>
            permits DefineQueue,
                    DeclareQueue,
                    ConsumerCommand.Switch,
                    ConsumerCommand.IntroduceConsumer,
                    DescribeQueue,
                    CreateTemporaryQueue,
                    DeleteTemporaryQueue,
                    TopicCommand.Subscribe,
                    TopicCommand.Leave {
        @Override
        default QueueStatus result(Object value) {
            return (QueueStatus) value;
        }
    }

    /** Creates a queue or replaces its settings. */
    record DefineQueue(QueueDefinition definition) implements OnQueue {}

    /** Creates a queue with the default settings, unless it exists. */
    record DeclareQueue(String name) implements OnQueue {}

    /** Describes the local queue that a name leads to. An unknown one is an error, unless the URL says {@code autoCreate}. */
    record DescribeQueue(String name) implements OnQueue {}

    /** Creates a queue that ends, with its messages, when this session does. Any session may use it. */
    record CreateTemporaryQueue() implements OnQueue {}

    /** Deletes a temporary queue that this session made. Unless it came from a model, it must have no readers. */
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

    /** Lists every branch, prepared or not, with what it holds. */
    record ListBranches() implements Command<Branches> {
        @Override
        public Branches result(Object value) {
            return (Branches) value;
        }
    }

    /** A command that answers with the state of the space. */
    sealed interface OnSpace extends Command<SpaceStatus> {
        @Override
        default SpaceStatus result(Object value) {
            return (SpaceStatus) value;
        }
    }

    record DescribeSpace() implements OnSpace {}

    /** Lets readers have messages again, after a restore. */
    record ResumeDelivery() implements OnSpace {}

    /** Has the space's owner write a consistent copy into a new or empty directory, given by its absolute path. */
    record Backup(String directory) implements OnSpace {}

    /** Has the space's owner check its files as a restart would, and every stored message. */
    record Verify() implements Command<Findings> {
        @Override
        public Findings result(Object value) {
            return (Findings) value;
        }
    }

    /** A space's identity, and its count of committed messages outside the audit trail. */
    record SpaceStatus(SpaceIdentity identity, boolean deliveryPaused, long messages) {}

    /** How many messages are whole, and what is not, a sentence each. */
    record Findings(long messages, List<String> problems) {}

    /**
     * One branch, for an operator.
     *
     * @param state the name of its XA state
     * @param since when it began or, if it is prepared, was prepared
     * @param inherited it came with a restore or salvage, so only an operator may settle it
     */
    record BranchReport(
            BranchId branch, String owner, String state, Instant since, boolean inherited, List<QueueWork> contents) {}

    /** What a branch would do to one queue if it committed. */
    record QueueWork(String queue, long enqueues, long dequeues) {
        @Override
        public String toString() {
            return queue + (enqueues > 0 ? " +" + enqueues : "") + (dequeues > 0 ? " -" + dequeues : "");
        }
    }

    record Branches(List<BranchReport> branches) {}

    /** A queue's settings and its count of committed messages. */
    record QueueStatus(QueueDefinition definition, long depth) {
        private static final String TEMPORARY_PREFIX = "SYSTEM.TEMP.";

        /** Tells from its name alone whether a queue is temporary, as a reply address must. */
        public static boolean isTemporary(String name) {
            // MQ's SYSTEM.TEMP.MODEL.QUEUE is not one.
            return name.startsWith(TEMPORARY_PREFIX) && name.indexOf('.', TEMPORARY_PREFIX.length()) < 0;
        }

        public static String temporaryName(long number) {
            return TEMPORARY_PREFIX + Long.toHexString(number);
        }
    }

    /** A branch that waits for its coordinator. Its outcome is {@code PENDING} unless one was forced. */
    record BranchStatus(BranchId branch, String owner, Instant preparedAt, Outcome outcome) {}

    record InDoubt(List<BranchStatus> branches) {}
}
