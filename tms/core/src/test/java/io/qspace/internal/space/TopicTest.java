package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.ALIAS_QUEUE;
import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.MODEL_QUEUE;
import static io.qspace.internal.model.ObjectKind.SUBSCRIPTION;
import static io.qspace.internal.model.ObjectKind.TOPIC;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Persistence;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicTest {
    private final SimulatedSpace space = new SimulatedSpace();
    private final SpaceSession subscriber = space.session();

    private static String subscribe(SpaceSession session, String topic, String name, boolean durable, boolean shared) {
        return session.administer(new TopicCommand.Subscribe(topic, name, "", durable, shared, ""))
                .definition()
                .name();
    }

    private String durable(String topic, String name) {
        return subscribe(subscriber, topic, name, true, false);
    }

    private void unsubscribe(String name) {
        space.session().administer(new ObjectCommand.Delete(SUBSCRIPTION, name, true, false));
    }

    private int storedBytes() {
        return space.disk().list().stream()
                .map(space.disk()::contents)
                .mapToInt(file -> (int) IntStream.range(0, file.length)
                        .filter(i -> file[i] == 'z')
                        .count())
                .sum();
    }

    @Test
    void aBodyIsStoredOnceHoweverManySubscribeAndEachHasItsOwnRetries() {
        List<String> queues =
                IntStream.range(0, 20).mapToObj(i -> durable("news", "s" + i)).toList();
        space.put("topic://news", "z".repeat(5000));
        Link link = space.link();
        link.begin();
        SimulatedSpace.get(link, queues.get(0));
        link.rollback();
        space.losePowerAndRestart();

        assertThat(storedBytes()).isBetween(5000, 6000);
        assertThat(queues.stream().flatMap(queue -> space.drain(queue).stream()))
                .allMatch(each -> each.topic().equals(Optional.of("news")))
                .map(Delivery::deliveryCount)
                .hasSize(20)
                .startsWith(2, 1);
    }

    @ParameterizedTest
    @CsvSource({
        "a/b,a/b,true",
        "a/b,a,false",
        "a/#,a,true",
        "a/#,a/b/c,true",
        "a/+,a/b/c,false",
        "+/b,a/b,true",
        "#/c,a/b/c,true",
        "#/c,a/c/d,false",
        "a#,ab,false",
        "#,x,true"
    })
    void wildcardsStandForWholeLevels(String pattern, String topic, boolean matches) {
        String queue = durable(pattern, "s");

        space.put("topic://" + topic, "x");

        assertThat(space.depth(queue)).isEqualTo(matches ? 1 : 0);
    }

    @Test
    void aSubscriptionGetsOnlyWhatItSelectsAndNothingFromItsOwnOrigin() {
        String queue = subscriber
                .administer(new TopicCommand.Subscribe("t", "", "n > 1", false, false, "me"))
                .definition()
                .name();

        space.link().publish("t", Envelope.text("small").property("n", 1), "you");
        space.link().publish("t", Envelope.text("mine").property("n", 2), "me");
        space.link().publish("t", Envelope.text("wanted").property("n", 2), "you");

        assertThat(space.available(queue)).containsExactly("wanted");
    }

    @Test
    void aSharedSubscriptionThatIsNotDurableEndsWithItsLastHolder() {
        SpaceSession other = space.session();
        String queue = subscribe(subscriber, "t", "s", false, true);
        assertThat(subscribe(other, "t", "s", false, true)).isEqualTo(queue);
        assertRefused(Reason.QUEUE_IN_USE, () -> subscribe(other, "another", "s", false, true));

        subscriber.administer(new TopicCommand.Leave(queue));
        space.put("topic://t", "a");
        assertThat(space.available(queue)).containsExactly("a");
        other.close();

        assertThat(space.inquire(SUBSCRIPTION, "s")).isEmpty();
        assertThat(space.session().administer(new Command.DescribeSpace()).messages())
                .isZero();
    }

    @Test
    void aDurableSubscriptionHasOneHolderAndIsReplacedOnlyWhenItHasNone() {
        String queue = durable("t", "s");
        space.put("topic://t", "old");
        assertRefused(Reason.QUEUE_IN_USE, () -> durable("t", "s"));
        assertRefused(Reason.QUEUE_IN_USE, () -> unsubscribe("s"));
        assertRefused(Reason.OBJECT_EXISTS, () -> subscribe(subscriber, "t", "s", true, true));
        subscriber.reset();
        assertThat(durable("t", "s")).isEqualTo(queue);
        subscriber.reset();

        String replaced = durable("u", "s");
        space.put("topic://t", "unheard");
        space.put("topic://u", "new");
        space.losePowerAndRestart();

        assertThat(space.available(replaced)).containsExactly("new");
        assertThat(space.inquire(LOCAL_QUEUE, queue)).isEmpty();
    }

    @Test
    void aPreparedPublicationCommitsAfterOneOfItsSubscriptionsHasEnded() throws Exception {
        durable("t", "gone");
        String stays = durable("t", "stays");
        subscriber.close();
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        link.publish("t", Envelope.text("x"), "");
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));

        unsubscribe("gone");
        space.checkpointAndRestart();
        space.session().xaCommit(xid("a"), false);
        space.losePowerAndRestart();

        assertThat(space.available(stays)).containsExactly("x");
    }

    @Test
    void anAdministratorsSubscriptionFeedsAQueueThatMustHaveRoom() throws IOException {
        space.defineQueue("Q", "MAXDEPTH=1");
        space.define(TOPIC, "SPORT", "TOPICSTR=sport");
        space.define(SUBSCRIPTION, "S", "TOPICOBJ=SPORT", "TOPICSTR=tennis", "DEST=Q");
        space.define(TOPIC, "TENNIS", "TOPICSTR=sport/tennis");
        space.define(ALIAS_QUEUE, "ALIAS", "TARGET=TENNIS", "TARGTYPE=TOPIC");
        String other = durable("sport/#", "other");
        space.checkpointAndRestart();

        space.put("ALIAS", "first");
        assertRefused(Reason.QUEUE_FULL, () -> space.put("topic://sport/tennis", "second"));

        assertThat(List.of(space.available("Q"), space.available(other))).containsOnly(List.of("first"));
        assertRefused(
                Reason.QUEUE_IN_USE,
                () -> space.session().administer(new ObjectCommand.Delete(LOCAL_QUEUE, "Q", true, false)));
        assertRefused(
                Reason.QUEUE_IN_USE,
                () -> space.session().administer(new ObjectCommand.Delete(TOPIC, "SPORT", true, false)));
    }

    @Test
    void aTopicInheritsFromTheNearestObjectAboveIt() {
        space.define(TOPIC, "CLOSED", "TOPICSTR=a", "PUB=DISABLED", "DURSUB=NO", "DEFPSIST=YES");
        space.define(TOPIC, "OPEN", "TOPICSTR=a/b", "PUB=ENABLED");
        String queue = subscribe(subscriber, "a/b/c", "", false, false);

        space.put("topic://a/b/c", Envelope.empty().persistence(Persistence.QUEUE_DEFAULT));

        assertThat(space.browse(queue))
                .map(each -> each.envelope().persistence())
                .containsExactly(Persistence.PERSISTENT);
        assertRefused(Reason.PUT_INHIBITED, () -> space.put("topic://a/x", "x"));
        assertRefused(Reason.GET_INHIBITED, () -> durable("a/b/c", "s"));
    }

    @Test
    void aRepeatedPublicationIsHarmless() {
        String queue = durable("t", "s");

        Stream.of("t", "t", "u")
                .forEach(topic ->
                        space.put("topic://" + topic, Envelope.text(topic).onlyOnce("key")));

        assertThat(space.available(queue)).containsExactly("t");
    }

    @Test
    void anEnqueueStraightToASubscriptionsQueueCommitsAfterThatHasEnded() {
        String queue = durable("t", "s");
        subscriber.close();
        Link sender = space.link();
        sender.begin();
        sender.put(queue, Envelope.text("late"));
        unsubscribe("s");

        sender.commit();
        space.losePowerAndRestart();

        assertThat(space.inquire(LOCAL_QUEUE, queue)).isEmpty();
    }

    @Test
    void theDefaultSubscriptionIsOnlyATemplate() {
        space.alter(SUBSCRIPTION, "SYSTEM.DEFAULT.SUB", "TOPICSTR=t");
        String queue = durable("t", "s");

        space.put("topic://t", "x");

        assertThat(space.available(queue)).containsExactly("x");
        assertRefused(Reason.INVALID_NAME, () -> durable("u", "SYSTEM.DEFAULT.SUB"));
    }

    @Test
    void aSubscriptionIsNotChangedInAWayThatWouldLoseOrMisleadItsMessages() {
        space.defineQueue("Q");
        space.define(MODEL_QUEUE, "MODEL");
        space.connect().openModel("MODEL", "TEMP");
        space.define(SUBSCRIPTION, "s", "TOPICSTR=t");
        subscribe(subscriber, "u", "fleeting", false, true);
        Link publisher = space.link();
        publisher.begin();
        publisher.put("topic://t", Envelope.text("uncommitted"));

        assertRefused(Reason.QUEUE_NOT_EMPTY, () -> space.alter(SUBSCRIPTION, "s", "DESTCLAS=PROVIDED", "DEST=Q"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alter(SUBSCRIPTION, "s", "DEST=Q"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alter(SUBSCRIPTION, "fleeting", "DURABLE=YES"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.define(SUBSCRIPTION, "s2", "TOPICSTR=t", "DEST=TEMP"));
    }

    @Test
    void aQueueThatTwoSubscriptionsFeedNeedsRoomForBothCopies() {
        space.defineQueue("Q", "MAXDEPTH=3");
        space.define(SUBSCRIPTION, "one", "TOPICSTR=t", "DEST=Q");
        space.define(SUBSCRIPTION, "two", "TOPICSTR=t", "DEST=Q");
        space.put("topic://t", "fits");

        assertRefused(Reason.QUEUE_FULL, () -> space.put("topic://t", "does not"));
        assertThat(space.available("Q")).containsExactly("fits", "fits");
    }
}
