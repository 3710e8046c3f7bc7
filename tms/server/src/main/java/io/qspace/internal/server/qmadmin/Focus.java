package io.qspace.internal.server.qmadmin;

import io.qspace.internal.port.MessageCommand.Selection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The messages that commands act on: those of qset's queue that pass qscan's filter. */
final class Focus {
    static final String QSET = "qset";
    static final String QSCAN = "qscan";

    private final Map<String, Place> failedChoices = new TreeMap<>();
    private @Nullable String queue;
    private Selection filter = Selection.ALL;
    private String filterText = "none";

    void setQueue(String name) {
        queue = name;
        failedChoices.remove(QSET);
    }

    void forgetQueue() {
        queue = null;
    }

    Optional<String> queue() {
        return Optional.ofNullable(queue);
    }

    void setFilter(Selection selection, String text) {
        filter = selection;
        filterText = text;
        failedChoices.remove(QSCAN);
    }

    Selection filter() {
        return filter;
    }

    String filterText() {
        return filterText;
    }

    boolean isFiltered() {
        return !filter.equals(Selection.ALL);
    }

    /** Notes that qset or qscan failed. */
    void doubt(String command, Place place) {
        failedChoices.put(command, place);
    }

    /** Keeps a script from deleting every message because its filter was mistyped. */
    void requireCertain() {
        failedChoices.forEach((command, place) -> {
            throw new Refusal("The %s on line %d failed, so these may be the wrong messages; run %s again first"
                    .formatted(command, place.line(), command));
        });
    }
}
