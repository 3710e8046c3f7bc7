package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.index.SortedSlots;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One queue's ready entries that are in a group, and what keeps each group from consumers: another consumer, a pending
 * retry, or a parked message. Only a group's first entry, its head, is on offer, so no read steps over a waiting group.
 *
 * <p>Groups are known by a hash, so two may very rarely wait for each other; that delays a message and never reorders
 * one. A consumer is any object, compared by identity. Nothing here is durable.
 */
public final class Groups {
    private final EntryRows rows;
    private final IntConsumer freed;
    private final SortedSlots byPlace;
    private final SortedSlots byGroup;
    private final SortedSlots freeHeads;
    private final Map<Integer, Restraint> restraints = new HashMap<>();
    private final IdentityHashMap<Object, Holdings> consumers = new IdentityHashMap<>(1);

    private final class Restraint {
        final SortedSlots retries = rows.byPlace();
        int parked;

        @Nullable
        Holdings holder;
    }

    private record Holdings(Object consumer, Set<Integer> groups, SortedSlots heads) {}

    Groups(EntryRows rows, IntConsumer freed) {
        this.rows = rows;
        this.freed = freed;
        this.byPlace = rows.byPlace();
        this.byGroup = rows.byHash(rows.group);
        this.freeHeads = rows.byPlace();
    }

    /** Returns the first ready entry of a group after a place, or NONE. */
    public int after(Place place, int group) {
        return rows.firstWithHash(byGroup, rows.group, group, place);
    }

    /** Tells whether an entry stands behind a retry or a parked message of its group. */
    public boolean mustWait(int slot) {
        Restraint restraint = restraintOn(rows.group.get(slot));
        return restraint != null
                && (restraint.parked > 0
                        || (restraint.retries.size() > 0 && rows.comparePlaces(restraint.retries.first(), slot) < 0));
    }

    /** Tells whether an entry's group, if it has one, lets this consumer take it. */
    public boolean admit(int slot, Object consumer) {
        Object holder = holderOf(rows.group.get(slot));
        return (holder == null || holder == consumer) && !mustWait(slot);
    }

    public @Nullable Object holderOf(int group) {
        Restraint restraint = restraintOn(group);
        return restraint == null || restraint.holder == null ? null : restraint.holder.consumer();
    }

    /** Gives a group to one consumer alone, taking it from any other. Does nothing for group 0, which is none. */
    public void give(int group, Object consumer) {
        if (group != 0) {
            Holdings holdings =
                    consumers.computeIfAbsent(consumer, first -> new Holdings(first, new HashSet<>(), rows.byPlace()));
            restrain(group, restraint -> {
                if (restraint.holder != null) {
                    restraint.holder.groups().remove(group);
                }
                restraint.holder = holdings;
                holdings.groups().add(group);
            });
        }
    }

    /** Gives a group to a consumer unless one has it already. */
    public void giveIfFree(int group, Object consumer) {
        if (holderOf(group) == null) {
            give(group, consumer);
        }
    }

    /** Lets others have the groups that a consumer has. */
    public void takeBack(Object consumer) {
        Holdings holdings = consumers.isEmpty() ? null : consumers.remove(consumer);
        if (holdings != null) {
            holdings.groups().forEach(group -> relax(group, restraint -> restraint.holder = null));
        }
    }

    boolean hasFree() {
        return freeHeads.size() > 0;
    }

    int firstFor(Object consumer) {
        Holdings holdings = consumers.isEmpty() ? null : consumers.get(consumer);
        return rows.earlier(
                freeHeads.first(), holdings == null ? NONE : holdings.heads().first());
    }

    int firstWhere(IntPredicate test) {
        return byPlace.firstWhere(test);
    }

    int[] toArray() {
        return byPlace.toArray();
    }

    void add(int slot) {
        byPlace.add(slot);
        change(rows.group.get(slot), () -> byGroup.add(slot));
    }

    void remove(int slot) {
        byPlace.remove(slot);
        change(rows.group.get(slot), () -> byGroup.remove(slot));
    }

    /** Notes that an entry is delayed, which concerns its group if the delay is a retry's and not its sender's. */
    void delayed(int slot) {
        if (isGroupedRetry(slot)) {
            restrain(rows.group.get(slot), restraint -> restraint.retries.add(slot));
        }
    }

    void undelayed(int slot) {
        if (isGroupedRetry(slot)) {
            relax(rows.group.get(slot), restraint -> restraint.retries.remove(slot));
        }
    }

    void parked(int group) {
        restrain(group, restraint -> restraint.parked++);
    }

    void unparked(int group) {
        relax(group, restraint -> restraint.parked--);
    }

    private boolean isGroupedRetry(int slot) {
        return rows.group.get(slot) != 0 && rows.attempts(slot).next() > 1;
    }

    private @Nullable Restraint restraintOn(int group) {
        return restraints.isEmpty() ? null : restraints.get(group);
    }

    private void restrain(int group, Consumer<Restraint> change) {
        change(group, () -> {
            Restraint restraint = restraints.computeIfAbsent(group, first -> new Restraint());
            change.accept(restraint);
            if (restraint.holder == null && restraint.parked == 0 && restraint.retries.size() == 0) {
                restraints.remove(group);
            }
        });
    }

    private void relax(int group, Consumer<Restraint> change) {
        restrain(group, change);
        freed.accept(group);
    }

    /** Any change to a group may change its head, or whom that is offered to. */
    private void change(int group, Runnable change) {
        withOffer(group, SortedSlots::remove);
        change.run();
        withOffer(group, SortedSlots::add);
    }

    private void withOffer(int group, ObjIntConsumer<SortedSlots> action) {
        int head = after(Place.START, group);
        if (head != NONE && !mustWait(head)) {
            Restraint restraint = restraintOn(group);
            action.accept(restraint == null || restraint.holder == null ? freeHeads : restraint.holder.heads(), head);
        }
    }
}
