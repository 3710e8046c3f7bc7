package io.qspace.internal.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NonPersistentLimitTest {
    private static final Envelope FLEETING = Envelope.text("fleeting").nonPersistent();

    private final SimulatedSpace space = new SimulatedSpace("A", "B");

    @BeforeEach
    void allowTwo() {
        space.alter(ObjectKind.SPACE, "", "MAXNPMSG=2");
    }

    @Test
    void theLimitSpansQueuesAndSparesPersistentMessages() {
        space.put("A", FLEETING);
        space.put("B", FLEETING);

        assertFull("A", FLEETING);
        space.put("A", "lasting");
        space.drain("B");
        space.put("A", FLEETING);

        assertThat(space.available("A")).containsExactly("fleeting", "lasting", "fleeting");
    }

    @Test
    void uncommittedMessagesCountUntilTheyAreRolledBack() {
        SpaceSession session = space.session();
        session.begin();
        session.put("A", FLEETING, Scope.LOCAL);
        session.put("A", FLEETING, Scope.LOCAL);

        assertFull("B", FLEETING);
        session.rollback();
        space.put("B", FLEETING);
        space.put("B", FLEETING);
        assertFull("B", FLEETING);
    }

    @Test
    void aTemporaryQueueCountsWhateverItIsSentUntilItEnds() {
        SpaceSession owner = space.session();
        String temporary = owner.administer(new Command.CreateTemporaryQueue())
                .definition()
                .name();
        space.put(temporary, "one");
        space.put(temporary, "two");

        assertFull(temporary, Envelope.text("three"));
        owner.close();
        space.put("A", FLEETING);

        assertThat(space.depth("A")).isOne();
    }

    @Test
    void aPublicationCountsOnceForEachSubscription() {
        space.define(ObjectKind.SUBSCRIPTION, "FIRST", "TOPICSTR=news", "DEST=A");
        space.define(ObjectKind.SUBSCRIPTION, "SECOND", "TOPICSTR=news", "DEST=B");
        space.put("A", FLEETING);

        assertFull("topic://news", FLEETING);
        assertThat(space.depth("B")).isZero();
    }

    private void assertFull(String queue, Envelope envelope) {
        assertThatThrownBy(() -> space.put(queue, envelope))
                .hasFieldOrPropertyWithValue("reason", Reason.QUEUE_FULL)
                .hasFieldOrPropertyWithValue("reasonCode", 2056)
                .hasMessageContaining("MAXNPMSG");
    }
}
