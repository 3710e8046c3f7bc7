package io.qspace.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsAttributesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CN=app                 | CN=app,O=Bank               | true
            o=BANK; cn=App         | CN=app,O=Bank               | true
            CN=app                 | CN=app2,O=Bank              | false
            CN=app*                | CN=app2                     | true
            CN=*.bank              | CN=a.bank                   | true
            CN=*.bank              | CN=a.bank.org               | false
            CN=*pp*                | CN=app2                     | true
            CN=*                   | O=Bank                      | false
            CN=app,O=Bank          | CN=app\\,O=Bank             | false
            O="Bank, Inc"          | CN=app,O=Bank\\, Inc        | true
            OU=a,OU=b              | CN=app,OU=a,OU=b            | true
            OU=b                   | CN=app,OU=a,OU=b            | false
            OU=*,OU=b              | CN=app,OU=a,OU=b            | true
            UID=7                  | CN=app+UID=7                | true
            E=ops@*,S=Zürich       | EMAILADDRESS=ops@b,ST=Zürich | true
            """)
    void aPatternMatchesThePartsThatItNames(String pattern, String name, boolean matches) {
        assertThat(NamePattern.parse(pattern).orElseThrow().matches(new X500Principal(name).getName()))
                .isEqualTo(matches);
    }

    @Test
    void theMoreTellingPatternRanksHigher() {
        assertThat(Stream.of("", "C=CH", "O=Bank", "O=Bank,C=CH", "CN=*", "CN=a*", "CN=app", "CN=app,O=Bank")
                        .map(text -> NamePattern.parse(text).orElseThrow().specificity()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''        | REQUIRED | ''     |                        |        |
            ANY_TLS12 | OPTIONAL | ''     |                        |        | needs TLS
            ''        | OPTIONAL | CN=app |                        |        | needs TLS
            ANY_TLS12 | OPTIONAL | ''     | TLS_AES_128_GCM_SHA256 |        |
            ANY_TLS12 | REQUIRED | ''     | TLS_AES_128_GCM_SHA256 |        | caller's certificate
            ANY_TLS12 | OPTIONAL | CN=app | TLS_AES_128_GCM_SHA256 |        | caller's certificate
            ANY_TLS12 | REQUIRED | CN=app | TLS_AES_128_GCM_SHA256 | CN=app |
            ANY_TLS12 | REQUIRED | CN=app | TLS_AES_128_GCM_SHA256 | CN=web | does not match CN=web
            ANY_TLS13 | OPTIONAL | ''     | TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 | | SSLCIPH is ANY_TLS13
            ECDHE_RSA_AES_128_GCM_SHA256 | OPTIONAL | '' | TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 | |
            TLS_AES_256_GCM_SHA384 | OPTIONAL | '' | TLS_AES_128_GCM_SHA256 | | uses TLS_AES_128_GCM_SHA256
            """)
    void aChannelTakesOnlyWhatItDemands(
            String cipher, String authentication, String peer, String suite, String subject, String expected) {
        Definition channel = new Definition(
                ObjectKind.CHANNEL, "APP", Map.of("SSLCIPH", cipher, "SSLCAUTH", authentication, "SSLPEER", peer));

        Optional<String> objection =
                TlsAttributes.objection(channel, Optional.ofNullable(suite), Optional.ofNullable(subject));

        if (expected == null) {
            assertThat(objection).isEmpty();
        } else {
            assertThat(objection).get().asString().contains(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CHANNEL | SSLCIPH  | RC4_MD5_US         | ANY_TLS12_OR_HIGHER
            CHANNEL | SSLPEER  | app                | CN=app*,O=Bank
            CHANNEL | SSLPEER  | CN=\\*             | CN=app*,O=Bank
            CHANNEL | SSLPEER  | SERIALNUMBER=4C:D0 | CN=app*,O=Bank
            SPACE   | SSLCRLNL | LDAP.SERVERS       | not fetched
            SPACE   | SSLFIPS  | YES                | FIPS
            SPACE   | SUITEB   | 128_BIT            | not enforced
            SPACE   | SSLCRYP  | GSK_PKCS11=lib;pin | cannot be '********'
            """)
    void whatCannotBeEnforcedCannotBeDefined(ObjectKind kind, String attribute, String value, String advice) {
        assertThatThrownBy(() -> Schema.canonical(new Definition(kind, "A", Map.of(attribute, value))))
                .hasMessageContaining(attribute)
                .hasMessageContaining(advice);
    }
}
