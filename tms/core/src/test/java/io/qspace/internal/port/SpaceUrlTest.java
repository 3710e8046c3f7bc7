package io.qspace.internal.port;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Reason;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpaceUrlTest {
    @Test
    void takesThePathAsWrittenAndDecodesOptions() {
        SpaceUrl url =
                SpaceUrl.parse(" qspace:file:/my data/100%?autoCreate=TRUE&clientId=a+b%26c&transactionTimeout=5&\r\n");

        assertThat(url.location()).isEqualTo("file:/my data/100%");
        assertThat(url.autoCreate()).isTrue();
        assertThat(url.mustExist()).isFalse();
        assertThat(url.clientId()).contains("a+b&c");
        assertThat(url.transactionTimeout()).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void credentialsOfAnyCharactersReplaceThoseInTheUrlAndAreNotShown() {
        SpaceUrl given = SpaceUrl.parse("qspace://h:1?user=old&channel=C&password=older");
        SpaceUrl changed = given.as("a b", "x&y=z +%?");

        assertThat(changed.caller()).isEqualTo(new Caller("a b", Optional.of("x&y=z +%?"), Optional.empty()));
        assertThat(changed).hasToString("qspace://h:1?channel=C&user=a%20b&password=***");
        assertThat(given.as("app", null).caller().password()).contains("");
        assertThat(given.as(" ", "any").text()).isEqualTo(given.text());
        assertThat(given.anonymous().text()).isEqualTo("qspace://h:1?channel=C");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                                          | is missing
                    file:data                             | does not start with qspace:
                    qspace:data                           | names no space
                    qspace:file:                          | names no space
                    qspace:file:?name=A                   | names no space
                    qspace:file:d?autocreate=true         | the options are autoCreate
                    qspace:file:d?autoCreate              | true or false
                    qspace:file:d?mustExist=yes           | true or false
                    qspace:file:d?name=A&name=B           | given twice
                    qspace:file:d?name=a b                | letters, digits
                    qspace:file:d?clientId=100%           | write % as %25
                    qspace:file:d?transactionTimeout=0    | positive number
                    qspace://h:1?sessionsPerConnection=0  | from 1 to 999
                    qspace://h:1?tls=yes                  | true or false
                    qspace://h:1?tls=false&tlsKeys=k      | contradicts
                    qspace://h:1?tlsPasswordFile=p        | add tlsKeys
                    qspace://h:1?tlsCipher=RC4_MD5_US     | option 'tlsCipher'
                    qspace://h:1?tlsPeer=server           | option 'tlsPeer'
                    """)
    void saysWhatIsWrongWithABadUrl(String url, String explanation) {
        assertRefused(Reason.INVALID_URL, () -> Space.open(SpaceUrl.parse(url))).hasMessageContaining(explanation);
    }
}
