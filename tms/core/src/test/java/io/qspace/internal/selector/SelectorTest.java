package io.qspace.internal.selector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    private static final MessageId ID = MessageId.parse("ID:" + "ab".repeat(24));
    private static final Delivery MESSAGE = Delivery.of(
                    "Q",
                    Envelope.empty()
                            .priority(70)
                            .correlationId("c1")
                            .type("order")
                            .groupId("g")
                            .groupSequence(3)
                            .properties(Map.of(
                                    "n",
                                    10,
                                    "tiny",
                                    (byte) 2,
                                    "f",
                                    1.1f,
                                    "d",
                                    2.5,
                                    "nan",
                                    Double.NaN,
                                    "s",
                                    "it's",
                                    "digits",
                                    "10",
                                    "yes",
                                    true,
                                    "path",
                                    "a_b%c",
                                    "low",
                                    Long.MIN_VALUE)))
            .withId(ID)
            .withSender("teller")
            .withDeliveryCount(2)
            .withEnqueuedAt(Instant.ofEpochMilli(1234))
            .withFailure(Failure.of(Failure.Kind.PARKED, ID, "ORIGIN", 10, "boom"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUE",
                "yes",
                "yes = true and not FALSE",
                "n = 10.0 AND n = 10L AND n = 0xA AND n = 012 AND n = 1E1 AND n = 10. AND d = .25e+1d",
                "n + tiny * 3 = 16 AND (n + tiny) * 3 = 36 AND n - 4 - 3 = 3 AND n / 4 = 2 AND n / 4.0 = d",
                "-n = -10 AND - -n = +10 AND n-1=9",
                "f = 1.1F AND f <> 1.1 AND f * 3 = 3.3000002f",
                "low = -9223372036854775808 AND low < -9223372036854775807",
                "nan <> nan",
                "s = 'it''s' AND s <> ''",
                "n BETWEEN 10 AND 11 AND n NOT BETWEEN 11 AND 12",
                "n NOT BETWEEN 11 AND absent",
                "s IN ('a', 'it''s') AND s NOT IN ('b')",
                "s LIKE 'i_''%' AND s NOT LIKE 'I%'",
                "path LIKE 'a!_b!%c' ESCAPE '!'",
                "absent IS NULL AND n IS NOT NULL AND N IS NULL AND $x IS NULL AND größe IS NULL",
                "absent OR yes",
                "yes OR yes AND FALSE",
                "(n > 1) = yes",
                "JMSPriority = 6 AND JMSDeliveryMode = 'PERSISTENT' AND JMSTimestamp = 1234 AND JMSType = 'order'",
                "JMSCorrelationID = 'c1' AND JMSMessageID LIKE 'ID:abab%'",
                "JMSXDeliveryCount = 2 AND JMSXGroupID = 'g' AND JMSXGroupSeq = 3 AND JMSXUserID = 'teller'",
                "JMS_QSpace_FailureKind = 'PARKED' AND JMS_QSpace_FailureOrigin = 'ORIGIN'"
            })
    void isTrue(String selector) {
        assertThat(matches(selector)).isTrue();
        assertThat(matches("NOT (" + selector + ")")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "digits = 10",
                "digits <> 10",
                "digits > 1",
                "s >= s",
                "yes = 'true'",
                "nan = nan OR nan < 1 OR nan >= 1",
                "n IN ('10')",
                "n LIKE '1%'",
                "s LIKE 'i.*'",
                "s LIKE 'it!_s' ESCAPE '!'",
                "absent AND FALSE",
                "n BETWEEN 11 AND absent"
            })
    void isFalse(String selector) {
        assertThat(matches(selector)).isFalse();
        assertThat(matches("NOT (" + selector + ")")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "absent",
                "n",
                "absent = absent",
                "absent <> 1",
                "absent + 1 > 0",
                "s + 1 > 0",
                "n / 0 = 1",
                "absent IN ('a')",
                "absent NOT LIKE '%'",
                "absent BETWEEN 1 AND 2",
                "absent AND yes",
                "absent OR FALSE"
            })
    void isUnknown(String selector) {
        assertThat(matches(selector)).isFalse();
        assertThat(matches("NOT (" + selector + ")")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    a =                        | 4: expected a name or a value but found the end
                    a = 'b                     | 5: the string has no closing quote
                    a = "b"                    | single quotes
                    a != 1                     | use <> or NOT
                    a == 1                     | 4: expected a name or a value but found =
                    a = NULL                   | 5: expected a name or a value but found NULL
                    a = 1 = 2                  | 7: expected an operator or the end
                    (a = 1                     | expected )
                    1a IS NULL                 | 2: expected an operator
                    a + 1                      | 1: expected a condition but found a number
                    a AND 'b'                  | 7: expected a condition but found a string
                    a > 'b'                    | 5: expected a number but found a string
                    TRUE > 0                   | 1: expected a number but found a condition
                    a BETWEEN 'a' AND 'b'      | 11: expected a number
                    a IN ()                    | expected a string
                    a IN (1)                   | expected a string
                    a NOT NULL                 | expected BETWEEN, IN or LIKE
                    'a' LIKE 'a'               | 1: expected the name of a header or property
                    a LIKE 'b' ESCAPE 'xy'     | 19: ESCAPE takes exactly one character
                    a LIKE 'b!' ESCAPE '!'     | 8: the pattern ends in its escape character
                    a = 9223372036854775808    | 5: the number is out of range
                    a = 1e999                  | 5: the number is out of range
                    a = 08                     | not octal
                    a % 2 = 0                  | 3: % (U+0025) has no meaning
                    XPATH '//a'                | 7: expected an operator
                    """)
    void anErrorSaysWhereAndWhat(String selector, String message) {
        assertRefused(selector, message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "NOT ", "-"})
    void deepNestingIsRefusedBeforeTheStackOverflows(String opener) {
        assertRefused(opener.repeat(10_000) + "n", "nests more than 64 deep");
    }

    @Test
    void selectorsUpToTheLimitsWork() {
        assertThat(matches("(".repeat(64) + "yes" + ")".repeat(64))).isTrue();
        assertThat(matches("n=0 OR ".repeat(9_000) + "yes")).isTrue();
        assertThat(matches("1+".repeat(30_000) + "0 = 30000")).isTrue();
        assertRefused("n=0 OR ".repeat(10_000) + "yes", "use at most 65536");
    }

    @Test
    void likeFinishesOnAPatternThatWouldBacktrackWithoutEnd() {
        Delivery message = Delivery.of("Q", Envelope.empty().property("s", "a".repeat(5_000)));

        assertThat(Selector.parse("s LIKE '" + "%a".repeat(200) + "b'").matches(message))
                .isFalse();
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String pattern = randomText(random, "a", "😀", "%", "_");
            String text = randomText(random, "a", "😀", "\n");
            String regex = "(?s)" + pattern.replace("%", ".*").replace('_', '.');

            assertThat(new LikePattern(pattern, LikePattern.NO_ESCAPE).test(text))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(text.matches(regex));
        }
    }

    @Test
    void anIdIsOfferedToTheIndexOnlyWhenEveryMatchHasIt() {
        assertThat(Selector.parse("n > 1 AND (yes AND 'c1' = JMSCorrelationID)").correlationId())
                .contains("c1");
        assertThat(Selector.parse("JMSMessageID = '" + ID + "'").messageId()).contains(ID);

        assertThat(Selector.parse("JMSCorrelationID = 'c1' OR yes").correlationId())
                .isEmpty();
        assertThat(Selector.parse("NOT JMSCorrelationID = 'c1'").correlationId())
                .isEmpty();
        assertThat(Selector.parse("JMSCorrelationID <> 'c1'").correlationId()).isEmpty();
        assertThat(Selector.parse("JMSMessageID = 'ID:foreign'").messageId()).isEmpty();
    }

    @Test
    void aSenderCannotForgeWhatTheSpaceReports() {
        Delivery forged = Delivery.of("Q", Envelope.empty().property("JMSXUserID", "admin"));

        assertThat(Selector.parse("JMSXUserID IS NULL").matches(forged)).isTrue();
        assertThat(MessageFields.properties(forged)).containsOnlyKeys("JMSXDeliveryCount");
    }

    private static boolean matches(String selector) {
        return Selector.parse(selector).matches(MESSAGE);
    }

    private static void assertRefused(String selector, String message) {
        assertThatExceptionOfType(QSpaceException.class)
                .isThrownBy(() -> Selector.parse(selector))
                .withMessageContaining(message)
                .extracting(QSpaceException::reason)
                .isEqualTo(Reason.INVALID_SELECTOR);
    }

    private static String randomText(Random random, String... alphabet) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(7), 0, alphabet.length).forEach(index -> text.append(alphabet[index]));
        return text.toString();
    }
}
