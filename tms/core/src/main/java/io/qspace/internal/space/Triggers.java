package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.APPLICID;
import static io.qspace.internal.model.ObjectAttributes.APPLTYPE;
import static io.qspace.internal.model.ObjectAttributes.ENVRDATA;
import static io.qspace.internal.model.ObjectAttributes.USERDATA;
import static io.qspace.internal.model.QueueAttributes.GET;
import static io.qspace.internal.model.QueueAttributes.INITQ;
import static io.qspace.internal.model.QueueAttributes.PROCESS;
import static io.qspace.internal.model.QueueAttributes.PUT;
import static io.qspace.internal.model.QueueAttributes.TRIGDATA;
import static io.qspace.internal.model.QueueAttributes.TRIGDPTH;
import static io.qspace.internal.model.QueueAttributes.TRIGGER;
import static io.qspace.internal.model.QueueAttributes.TRIGMPRI;
import static io.qspace.internal.model.QueueAttributes.TRIGTYPE;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Events;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.QueueAttributes.TriggerType;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells initiation queues that a queue has work, by IBM MQ's conditions. Runs under the lock.
 *
 * <p>A put that meets them adds its trigger message to its own unit. Whatever else may leave work waiting with no reader
 * has the queue looked at again as a chore.
 */
final class Triggers {
    private static final List<Attribute<?>> CONDITIONS =
            List.of(TRIGGER, TRIGTYPE, TRIGDPTH, TRIGMPRI, INITQ, PROCESS, GET, QueueAttributes.PAUSED);

    private final Engine engine;
    private final Set<QueueState> enabled = new LinkedHashSet<>();
    private final Set<QueueState> toReconsider = new LinkedHashSet<>();
    private final Map<QueueState, Long> lastFired = new HashMap<>();

    /** The queues whose waiting messages some trigger has told of, and that no reader has had open since. */
    private final Set<QueueState> announced = new HashSet<>();

    /** A trigger message causes none itself, or two queues that are each other's initiation queue would never stop. */
    private boolean firing;

    Triggers(Engine engine) {
        this.engine = engine;
    }

    /** A message is about to be given a place on a queue. One that is not yet due is considered once it is. */
    void arriving(Unit unit, List<Change> changes, QueueState queue, Change.Terms terms) {
        TriggerType type = queue.settings().trigger();
        if (type == TriggerType.NONE
                || firing
                || !counts(queue, terms.priority())
                || terms.availableAt() > engine.clock.millis()) {
            return;
        }
        long before = count(queue, true);
        boolean unread = engine.handles.inputSessions(queue) == 0;
        if (type == TriggerType.EVERY) {
            if (!announced.contains(queue)) {
                unit.afterwards.add(() -> retractIfRolledBack(unit, queue));
            }
            fire(unit, changes, queue);
        } else if (unread
                && (type == TriggerType.FIRST
                        ? before == 0 || hasIntervalPassed(queue)
                        : before == queue.definition().get(TRIGDPTH) - 1)) {
            fire(unit, unit.regardless, queue);
        }
    }

    /** An entry has come due, or come back, with no put to tell of it. */
    void ready(QueueState queue) {
        if (queue.settings().trigger() != TriggerType.NONE && !announced.contains(queue)) {
            reconsider(queue);
        }
    }

    /** A queue has got its first reader, or lost its last. */
    void readersChanged(QueueState queue, boolean opened) {
        announced.remove(queue);
        if (opened) {
            reconsiderUsersOf(queue);
        } else if (queue.settings().trigger() != TriggerType.NONE
                && queue.settings().trigger() != TriggerType.EVERY) {
            reconsider(queue);
        }
    }

    /** A queue is new, or its attributes have changed from these. */
    void defined(QueueState queue, @Nullable Definition before) {
        if (queue.settings().trigger() == TriggerType.NONE) {
            forget(queue);
        } else {
            enabled.add(queue);
            if (before == null
                    || CONDITIONS.stream()
                            .anyMatch(each ->
                                    !before.get(each).equals(queue.definition().get(each)))) {
                announced.remove(queue);
                reconsider(queue);
            }
        }
        if (before != null && !(before.get(PUT) && before.get(GET)) && isListening(queue)) {
            reconsiderUsersOf(queue);
        }
    }

    void forget(QueueState queue) {
        enabled.remove(queue);
        announced.remove(queue);
        lastFired.remove(queue);
    }

    private void retractIfRolledBack(Unit unit, QueueState queue) {
        if (engine.state.outcomes().of(unit.id) == Outcome.ROLLED_BACK) {
            announced.remove(queue);
        }
    }

    private void reconsiderUsersOf(QueueState initiation) {
        for (QueueState queue : enabled) {
            if (queue.definition().attributes().getOrDefault(INITQ.name(), "").equals(initiation.name())) {
                announced.remove(queue);
                reconsider(queue);
            }
        }
    }

    private void reconsider(QueueState queue) {
        if (engine.handles.inputSessions(queue) == 0 && toReconsider.add(queue)) {
            engine.chores.add(unit -> {
                toReconsider.remove(queue);
                if (isWaiting(queue)) {
                    fire(unit, unit.changes, queue);
                }
            });
        }
    }

    private boolean isWaiting(QueueState queue) {
        TriggerType type = queue.settings().trigger();
        return type != TriggerType.NONE
                && !queue.isEnding()
                && !announced.contains(queue)
                && engine.handles.inputSessions(queue) == 0
                && queue.ready().hasFree()
                && count(queue, false)
                        >= (type == TriggerType.DEPTH ? queue.definition().get(TRIGDPTH) : 1);
    }

    private boolean hasIntervalPassed(QueueState queue) {
        Long last = lastFired.get(queue);
        return last != null
                && engine.clock.millis() - last
                        >= engine.state.definitions().space().triggerIntervalMillis();
    }

    /** As in MQ, every message on a queue that is not sorted by priority counts as having the default one. */
    private static boolean counts(QueueState queue, int priority) {
        QueueSettings settings = queue.settings();
        return (settings.order().contains(QueueDefinition.Order.PRIORITY)
                        ? priority
                        : settings.defaults().priority())
                >= settings.triggerPriority();
    }

    private static long count(QueueState queue, boolean withUncommitted) {
        boolean ranked = queue.settings().order().contains(QueueDefinition.Order.PRIORITY);
        return ranked || counts(queue, 1)
                ? queue.tally().fromPriority(ranked ? queue.settings().triggerPriority() : 1, withUncommitted)
                : 0;
    }

    private void fire(Unit unit, List<Change> changes, QueueState queue) {
        Definition definition = queue.definition();
        QueueState initiation = engine.catalog.find(definition.get(INITQ));
        // A transmission queue's trigger starts a channel, so it needs no process.
        Optional<Definition> process = engine.state
                .definitions()
                .named(ObjectKind.PROCESS, definition.get(PROCESS))
                .map(Stored::definition)
                .or(() -> Optional.of(Definition.of(ObjectKind.PROCESS, ""))
                        .filter(none -> queue.settings().transmits()));
        if (initiation == null
                || !isListening(initiation)
                || process.isEmpty()
                || queue.settings().paused()
                || !queue.settings().allowsGets()) {
            return;
        }
        Envelope message = messageFor(definition, process.get());
        firing = true;
        try {
            engine.placement.placeOrPark(
                    unit, changes, Consignor.ofSpace(engine).consignOrNote(initiation.name(), message, null), null);
        } finally {
            firing = false;
        }
        announced.add(queue);
        lastFired.put(queue, engine.clock.millis());
        if (queue.settings().trigger() == TriggerType.DEPTH) {
            changes.add(new Change.Alter(
                    queue.id(), Map.of(TRIGGER.name(), TRIGGER.syntax().write(false)), !queue.isTemporary()));
        }
    }

    private boolean isListening(QueueState initiation) {
        return initiation.settings().takesPuts()
                && initiation.settings().allowsGets()
                && engine.handles.inputSessions(initiation) > 0;
    }

    private Envelope messageFor(Definition queue, Definition process) {
        return Envelope.text("Queue %s has work for process %s".formatted(queue.name(), process.name()))
                .nonPersistent()
                .queuePriority()
                .property(Events.SPACE, engine.identity().name())
                .property(Events.QUEUE, queue.name())
                .property(Events.PROCESS, process.name())
                .property(Events.TRIGGER_DATA, queue.get(TRIGDATA))
                .property(Events.APPLICATION_TYPE, process.get(APPLTYPE))
                .property(Events.APPLICATION, process.get(APPLICID))
                .property(Events.ENVIRONMENT_DATA, process.get(ENVRDATA))
                .property(Events.USER_DATA, process.get(USERDATA));
    }
}
