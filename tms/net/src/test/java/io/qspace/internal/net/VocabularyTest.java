package io.qspace.internal.net;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.channel.Answer;
import io.qspace.internal.channel.ChannelCall;
import io.qspace.internal.channel.Request;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.internal.wire.Frame;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Finds every call and command by reflection, so that a new one fails here until it travels and is documented. */
class VocabularyTest {
    private static final MessageId ID = MessageId.parse("ID:" + "a1".repeat(24));
    private static final Instant TIME = Instant.parse("2030-01-02T03:04:05.006Z");
    private static final Envelope ENVELOPE = Envelope.bytes(new byte[] {1, 2}).priority(9);

    /** None is a default, which a codec that dropped the value would also give. */
    private static final Map<Class<?>, Object> SAMPLES = Map.ofEntries(
            entry(boolean.class, true),
            entry(Boolean.class, true),
            entry(int.class, -3),
            entry(Integer.class, Integer.MIN_VALUE),
            entry(long.class, -4L),
            entry(Long.class, Long.MAX_VALUE),
            entry(String.class, "größe"),
            entry(byte[].class, new byte[] {0, -1}),
            entry(Duration.class, Duration.ofSeconds(-5, 6)),
            entry(Instant.class, TIME),
            entry(UUID.class, new UUID(-1, 2)),
            entry(BranchId.class, new BranchId(-9, new byte[] {1}, new byte[] {2})),
            entry(QueueDefinition.class, QueueDefinition.named("Q").maxDepth(7).errorQueue("E")),
            entry(Match.class, Match.messageId(ID)),
            entry(MessageId.class, ID),
            entry(Receipt.class, Receipt.duplicateOf(ID, TIME)),
            entry(
                    Envelope.class,
                    ENVELOPE.onlyOnce("k")
                            .availableAfter(Duration.ZERO)
                            .expiresAfter(Duration.ofDays(1))
                            .queuePriority()
                            .before(ID)
                            .persistence(Persistence.QUEUE_DEFAULT)
                            .replyPersistence(Persistence.PERSISTENT)
                            .segment(0, false)
                            .returnCode(-1)),
            entry(
                    Delivery.class,
                    Delivery.of("Q", ENVELOPE)
                            .withId(ID)
                            .withEnqueuedAt(TIME)
                            .withSender("s")
                            .withTopic("t")
                            .withDeliveryCount(2)
                            .withFailure(Failure.of(Failure.Kind.REJECTED, ID, "O", 3, "why"))));

    static Stream<Call<?>> everyCall() {
        Stream<Call<?>> plain = Codecs.kindsOf(Call.class).stream()
                .filter(kind -> kind != Call.Administer.class)
                .map(kind -> (Call<?>) sample(kind));
        Stream<Call<?>> commands =
                Codecs.kindsOf(Command.class).stream().map(kind -> new Call.Administer<>((Command<?>) sample(kind)));
        return Stream.concat(plain, commands);
    }

    @ParameterizedTest
    @MethodSource("everyCall")
    void aCallAndItsResultArriveAsTheyWereSent(Call<?> call) {
        assertTravels(Call.class, call);
        assertTravels(call.resultType(), sample(call.resultType()));
    }

    @ParameterizedTest
    @EnumSource
    void aReasonArrivesAsItWasSent(Reason reason) {
        byte[] sent = Refusal.CODEC.encode(Refusal.of(new QSpaceException(reason, 7, "words", null)));

        assertThat(Refusal.CODEC.decode(sent).toException())
                .hasMessage("words")
                .hasFieldOrPropertyWithValue("reason", reason)
                .hasFieldOrPropertyWithValue("reasonCode", 7);
    }

    @Test
    void aLaterVersionsReasonKeepsItsWords() {
        assertThat(new Refusal("NOT_YET_INVENTED", 0, "words", 1, Optional.empty()).toException())
                .hasMessage("words")
                .hasFieldOrPropertyWithValue("reason", Reason.UNAVAILABLE);
    }

    /** Names and order are the protocol, so this also stops a refactoring from changing it unnoticed. */
    @Test
    void theManualListsEveryCallAndValueAsItIsSent() throws IOException {
        List<String> lines = everyCall()
                .flatMap(call -> {
                    Class<?> kind = call instanceof Call.Administer<?> each
                            ? each.command().getClass()
                            : call.getClass();
                    return Stream.concat(
                            Stream.of(signature(kind) + " -> " + name(call.resultType())),
                            Stream.concat(components(kind), Stream.of(call.resultType()))
                                    .flatMap(VocabularyTest::definitions));
                })
                .distinct()
                .toList();

        assertThat(lines).as("what docs/protocol.md must list").isSubsetOf(manual());
    }

    @Test
    void aChannelsCallsTravelAndAreListedAsTheyAreSent() throws IOException {
        List<Class<?>> calls = Codecs.kindsOf(ChannelCall.class);
        Stream.of(ChannelCall.class, Request.class, Answer.class)
                .forEach(family -> Codecs.kindsOf(family).forEach(kind -> assertTravels(family, sample(kind))));
        Stream<String> values = Stream.of(
                        Request.class,
                        Answer.class,
                        ChannelCall.Welcome.class,
                        ChannelType.class,
                        ChannelPosition.class,
                        Cargo.class)
                .flatMap(VocabularyTest::definitions);
        Stream<String> signatures =
                calls.stream().map(kind -> signature(kind) + " -> " + name(Codecs.resultOf(kind, ChannelCall.class)));
        List<String> listed = new ArrayList<>(manual());
        listed.addAll(Files.readAllLines(Path.of("../../docs/channel-protocol.md")));

        assertThat(Stream.concat(signatures, values)).isSubsetOf(listed);
    }

    @Test
    void theManualsExampleIsWhatIsSent() throws IOException {
        byte[] payload = Codecs.of(Call.class).encode(new Call.Accept(5, Scope.LOCAL));
        HexFormat hex = HexFormat.ofDelimiter(" ");

        assertThat(manual())
                .contains(hex.formatHex(new Frame(Frame.CALL, 0, 2, payload).header()), hex.formatHex(payload));
    }

    private static List<String> manual() throws IOException {
        return Files.readAllLines(Path.of("../../docs/protocol.md"));
    }

    private static void assertTravels(Type type, Object value) {
        Codec<Object> codec = Codecs.of(type);
        assertThat(List.of(codec.decode(codec.encode(value))))
                .usingRecursiveComparison()
                .isEqualTo(List.of(value));
    }

    static Object sample(Type type) {
        if (type instanceof ParameterizedType generic) {
            Object element = sample(generic.getActualTypeArguments()[0]);
            if (generic.getRawType() == Map.class) {
                return new TreeMap<>(Map.of(element, element, "empty", ""));
            }
            return generic.getRawType() == List.class ? List.of(element, element) : Optional.of(element);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return plain.getEnumConstants()[plain.getEnumConstants().length - 1];
        }
        if (plain.isSealed()) {
            return sample(Codecs.kindsOf(plain).get(1));
        }
        if (!plain.isRecord()) {
            assertThat(SAMPLES).containsKey(plain);
            return SAMPLES.get(plain);
        }
        try {
            Class<?>[] types = Arrays.stream(plain.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new);
            return plain.getDeclaredConstructor(types)
                    .newInstance(components(plain).map(VocabularyTest::sample).toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot make a " + plain, e);
        }
    }

    private static Stream<String> definitions(Type type) {
        if (type instanceof ParameterizedType generic) {
            return definitions(generic.getActualTypeArguments()[0]);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return Stream.of(name(plain) + " = "
                    + Arrays.stream(plain.getEnumConstants())
                            .map(String::valueOf)
                            .collect(joining(" | ")));
        }
        if (plain.isSealed()) {
            return Stream.of(name(plain) + " = "
                    + Codecs.kindsOf(plain).stream()
                            .map(VocabularyTest::signature)
                            .collect(joining(" | ")));
        }
        return plain.isRecord()
                ? Stream.concat(Stream.of(signature(plain)), components(plain).flatMap(VocabularyTest::definitions))
                : Stream.empty();
    }

    private static Stream<Type> components(Class<?> record) {
        return Arrays.stream(record.getRecordComponents()).map(RecordComponent::getGenericType);
    }

    private static String signature(Class<?> record) {
        return Arrays.stream(record.getRecordComponents())
                .map(each -> name(each.getGenericType()) + " " + each.getName())
                .collect(joining(", ", record.getSimpleName() + "(", ")"));
    }

    private static String name(Type type) {
        return type.getTypeName().replaceAll("[\\w.$]+[.$]", "");
    }
}
