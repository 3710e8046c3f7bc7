package io.qspace.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static void assertRefused(Reason reason, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(QSpaceException.class).hasFieldOrPropertyWithValue("reason", reason);
    }

    @Test
    void aServiceCanBeTestedWithNoSpace() {
        Service echo = request -> request.deliveryCount() > 1 ? Reply.reject("again") : Reply.success(request.text());
        Delivery request = Delivery.of("ECHO", Envelope.text("hello"));

        assertThat(echo.call(request).isSuccess()).isTrue();
        assertThat(echo.call(request).text()).isEqualTo("hello");
        assertThat(echo.call(request.withDeliveryCount(2)).isSuccess()).isFalse();
    }

    @Test
    void nothingThatACallerHoldsCanChangeAnEnvelope() {
        byte[] bytes = {1, 2};
        Envelope original = Envelope.bytes(bytes).correlationId(bytes);

        bytes[0] = 9;
        original.binaryCorrelationId().orElseThrow()[0] = 9;
        Delivery.of("Q", original).bytes()[0] = 9;
        Envelope changed = original.priority(70).property("a", 1);

        assertThat(Delivery.of("Q", original).bytes()).containsExactly(1, 2);
        assertThat(original.binaryCorrelationId().orElseThrow()).containsExactly(1, 2);
        assertThat(original.correlationId()).contains("ID:0102");
        assertThat(original.body().isReadOnly()).isTrue();
        assertThat(original.properties()).isEmpty();
        assertThat(List.of(original.priority(), changed.priority())).containsExactly(50, 70);
    }

    @Test
    void theLastTimeGivenWinsAndExtremesAreClamped() {
        Envelope envelope = Envelope.empty()
                .availableAt(Instant.MAX)
                .availableAfter(Duration.ofSeconds(1))
                .expiresAt(Instant.MIN);

        assertThat(envelope.availableAt()).isEmpty();
        assertThat(envelope.availableAfter()).contains(Duration.ofSeconds(1));
        assertThat(envelope.expiresAt()).contains(Instant.ofEpochMilli(1));
    }

    @Test
    void badValuesAreRefusedAtOnce() {
        Envelope empty = Envelope.empty();
        List.<ThrowingCallable>of(
                        () -> Envelope.text(null),
                        () -> Envelope.text("half a pair \ud83d"),
                        () -> Envelope.text("\ude00 the other half"),
                        () -> empty.priority(0),
                        () -> empty.priority(101),
                        () -> empty.onlyOnce(""),
                        () -> empty.property("when", Instant.EPOCH),
                        () -> empty.property("nothing", null),
                        () -> empty.expiresAfter(Duration.ofMillis(-1)),
                        () -> MessageId.parse("ID:00"),
                        () -> MessageId.of(new byte[23]),
                        () -> QueueDefinition.named("Q").errorQueue("Q"),
                        () -> QueueDefinition.named("Q").maxBodyBytes((100 << 20) + 1))
                .forEach(call -> assertRefused(Reason.INVALID_ARGUMENT, call));
        assertRefused(Reason.INVALID_NAME, () -> empty.replyTo("two words"));
        assertRefused(
                Reason.WRONG_BODY_TYPE,
                () -> Delivery.of("Q", Envelope.bytes(new byte[] {-1})).text());
    }

    @Test
    void aMessageIdReadsBackFromItsText() {
        MessageId id = MessageId.parse("ID:" + "0aFF".repeat(12));

        assertThat(id).hasToString("ID:" + "0aff".repeat(12)).isEqualTo(MessageId.of(id.toBytes()));
    }
}
