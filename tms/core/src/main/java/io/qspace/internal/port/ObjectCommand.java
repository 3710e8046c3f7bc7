package io.qspace.internal.port;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The commands on objects of any kind. Attributes are checked against the {@link Schema}. */
public interface ObjectCommand {
    /** A command that answers with the object as it then is, or last was. */
    sealed interface OnObject extends Command<ObjectReport> {
        @Override
        default ObjectReport result(Object value) {
            return (ObjectReport) value;
        }
    }

    /**
     * Creates an object. Attributes that are not given come from another of its kind, or else from the kind's default
     * object. A name may start with {@code SYSTEM.}, as many in a dump do.
     *
     * @param replace an object of this kind and name may exist; it is reset in the same way and keeps its messages
     */
    record Define(Definition definition, Optional<String> like, boolean replace) implements OnObject {}

    /**
     * Changes the attributes that are given, and no others.
     *
     * @param force even if a queue is to be exclusive and has several readers
     */
    record Alter(Definition changes, boolean force) implements OnObject {}

    /**
     * Deletes an object. A queue with unfinished work is refused.
     *
     * @param purge a queue's messages may go with it
     * @param force even if a queue has readers
     */
    record Delete(ObjectKind kind, String name, boolean purge, boolean force) implements OnObject {}

    /** Removes every message from a local queue that has no readers and no unfinished work. */
    record Clear(String queue) implements OnObject {}

    /**
     * Makes a local queue from a model. A temporary one ends with this session at the latest.
     *
     * @param name the new queue's, in which a last {@code *} is replaced to make it unique
     */
    record CreateDynamicQueue(String model, String name) implements OnObject {}

    /** Lists the objects of a kind whose names fit a {@linkplain Schema#matches pattern}, by name. */
    record Inquire(ObjectKind kind, String pattern) implements Command<ObjectReports> {
        @Override
        public ObjectReports result(Object value) {
            return (ObjectReports) value;
        }
    }

    /**
     * An object as it is {@linkplain Schema#displayed displayed}.
     *
     * @param status what cannot be set. A local queue has CURDEPTH, IPPROCS, OPPROCS, UNCOM (uncommitted enqueues and
     *     dequeues), CURBYTES (of persistent messages), NPDEPTH and NPBYTES; the space has QMNAME and QMID
     * @param builtIn every space has it
     */
    record ObjectReport(Definition definition, Map<String, String> status, boolean builtIn) {}

    record ObjectReports(List<ObjectReport> objects) {}
}
