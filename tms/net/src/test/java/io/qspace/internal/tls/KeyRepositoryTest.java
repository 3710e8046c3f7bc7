package io.qspace.internal.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.qspace.api.QSpaceException;
import io.qspace.testing.Authority;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files are written by OpenSSL and keytool, as users' are. */
class KeyRepositoryTest {
    private static final String PASSWORD = "hunter2!";
    private static final String SHORTHANDS = """
            P='%s'; OUT="-passout pass:$P"
            p12() { openssl pkcs12 -export -inkey tls.key -in tls.crt -certfile ca.crt "$@"; }
            edit() { f=$1; shift; "$@" < $f > new && mv new $f; }
            selfsign() { openssl req -x509 -subj /CN=app -out tls.crt "$@" && cp tls.crt ca.crt; }
            keytool() { "%s/bin/keytool" -J-XX:TieredStopAtLevel=1 -noprompt "$@"; }
            """.formatted(PASSWORD, System.getProperty("java.home"));

    private final Authority root = new Authority("CN=Root");
    private final Authority intermediate = root.intermediate("CN=Intermediate");
    private final Authority.Issued app = intermediate.issue("CN=app");

    @TempDir
    Path directory;

    @TempDir
    Path other;

    @BeforeEach
    void saveRepository() {
        root.trustIn(app.saveIn(directory));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .        | true
            .        | edit tls.key openssl ec
            .        | edit tls.key openssl ec -aes128 $OUT
            .        | edit tls.key openssl pkey -aes256 $OUT
            .        | edit tls.key openssl pkcs8 -topk8 -v2 des3 -v2prf hmacWithSHA1 $OUT
            .        | selfsign -newkey rsa:2048 -keyout tls.key $OUT
            .        | selfsign -newkey rsa:2048 -keyout tls.key -nodes; edit tls.key openssl rsa -traditional -des3 $OUT
            .        | selfsign -newkey ed25519 -keyout tls.key -nodes
            .        | openssl ecparam -genkey -name secp384r1 -out tls.key; selfsign -key tls.key
            .        | edit tls.crt sed 's/$/\\r/'; edit tls.key tr '\\n' ' '; edit ca.crt iconv -t UTF-16
            .        | edit ca.crt openssl x509 -outform DER
            .        | edit ca.crt openssl x509 -addtrust clientAuth
            .        | openssl crl2pkcs7 -nocrl -certfile ca.crt -out ca.p7b; rm ca.crt
            .        | p12 $OUT -out tls.p12; echo rubbish > tls.key.old; rm tls.crt
            .        | keytool -importcert -file ca.crt -keystore truststore.jks -storetype JKS -storepass $P; rm ca.crt
            all.pem  | cat ca.crt tls.key tls.crt > all.pem
            all.pem  | p12 $OUT -out all.p12; openssl pkcs12 -in all.p12 -passin pass:$P $OUT -out all.pem
            all      | p12 $OUT -out all.p12
            old.pfx  | p12 $OUT -keypbe PBE-SHA1-3DES -certpbe PBE-SHA1-3DES -macalg sha1 -out old.pfx
            """)
    void readsKeysAsTheyAreCommonlySaved(String name, String script) throws Exception {
        run(script);

        KeyRepository repository = KeyRepository.at(directory.resolve(name), PASSWORD, "");

        assertThat(subjectOf(repository)).isEqualTo("CN=app");
        repository.trustManager().checkClientTrusted(chainOf(repository), "EC");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            none    | true                                            | no such file or directory
            .       | rm tls.* ca.crt                                 | give the files those names
            .       | rm tls.key                                      | no private key
            .       | rm tls.crt                                      | no certificate that belongs to its key
            .       | openssl genpkey -algorithm ed25519 -out tls.key | no certificate that belongs to its key
            .       | edit tls.key head -c 100                        | tls.key for TLS: it is cut short
            .       | edit tls.key sed 2d                             | tls.key for TLS: it is cut short
            .       | : > ca.crt                                      | ca.crt for TLS: it is cut short
            .       | cp tls.key ca.crt                               | no certificate to trust
            .       | cp ca.crt ca.crl                                | holds no revocation list
            .       | edit tls.key openssl pkey -aes256 -passout pass:other   | the password is wrong
            .       | edit tls.key openssl ec -aes256 -passout pass:other     | the password is wrong
            .       | edit tls.key openssl pkey -camellia256 $OUT     | openssl pkey -aes256
            all.p12 | p12 -passout pass:other -out all.p12            | the password is wrong
            ca.p12  | openssl pkcs12 -export -nokeys -in ca.crt $OUT -out ca.p12 | import them with keytool
            key     | touch key.kdb                                   | export its contents as PKCS12
            """)
    void saysWhatIsWrongAndTellsNoSecret(String name, String script, String advice) throws Exception {
        String lineOfKey = Files.readAllLines(directory.resolve("tls.key")).get(2);
        run(script);

        assertThatThrownBy(() -> KeyRepository.at(directory.resolve(name), PASSWORD, ""))
                .isInstanceOf(QSpaceException.class)
                .hasMessageContaining(advice)
                .satisfies(error -> assertThat(traceOf(error)).doesNotContain(PASSWORD, lineOfKey));
    }

    @Test
    void aLabelPicksAKeyByItsAliasOrItsFiles() throws Exception {
        run("p12 -passout pass: -name Pay -out all.p12; mv tls.key pay.key; mv tls.crt pay.crt");
        Path store = directory.resolve("all.p12");

        assertThat(subjectOf(KeyRepository.at(directory, "", "pay"))).isEqualTo("CN=app");
        assertThat(subjectOf(KeyRepository.at(store, "", "PAY"))).isEqualTo("CN=app");
        assertThatThrownBy(() -> KeyRepository.at(store, "", "shop"))
                .hasMessageContaining("no key labelled shop (its aliases are pay)");
    }

    @Test
    void neitherOnesOwnIntermediateNorAStrayFileIsTrusted() throws Exception {
        run("cat tls.key tls.crt > all.pem; mv ca.crt cassandra.crt");

        for (Path path : List.of(directory, directory.resolve("all.pem"))) {
            assertRefuses(KeyRepository.at(path, "", ""), intermediate.issue("CN=stranger"), "is not trusted");
        }
    }

    @Test
    void aKeyIsReplacedOnlyOnceItsCertificateHasComeToo() throws IOException {
        KeyRepository repository = KeyRepository.at(directory, "", "");
        root.issue("CN=renewed").saveIn(other);

        Files.write(directory.resolve("tls.key"), Files.readAllBytes(other.resolve("tls.key")));
        assertThat(subjectOf(repository)).isEqualTo("CN=app");

        Files.write(directory.resolve("tls.crt"), Files.readAllBytes(other.resolve("tls.crt")));
        assertThat(subjectOf(repository)).isEqualTo("CN=renewed");
    }

    @Test
    void revocationReachesIntermediatesAndFailsClosed() throws Exception {
        KeyRepository repository = KeyRepository.at(directory, "", "");

        intermediate.revokeIn(directory, intermediate.issue("CN=someone else"));
        repository.trustManager().checkClientTrusted(chainOf(repository), "EC");

        intermediate.revokeIn(directory, app);
        run("edit ca.crl openssl crl -outform DER");
        assertRefuses(repository, app, "CN=app is revoked");

        root.revokeIn(directory, intermediate.itself());
        assertRefuses(repository, app, "CN=Intermediate is revoked");

        run("cat tls.crt >> ca.crt");
        assertRefuses(repository, intermediate.issue("CN=sibling"), "CN=Intermediate is revoked");

        root.revokeIn(directory, Duration.ofHours(-1));
        assertRefuses(repository, app, "list of CN=Root is out of date");

        new Authority("CN=Root").revokeIn(directory);
        assertRefuses(repository, app, "list of CN=Root was not signed by it");
    }

    @Test
    void aPasswordFileMayComeFromAnyEditor() throws IOException {
        Path file = Files.writeString(other.resolve("password"), "\uFEFF two words \r\n");

        assertThat(KeyRepository.passwordIn(file)).isEqualTo(" two words ");
    }

    private void assertRefuses(KeyRepository repository, Authority.Issued caller, String cause) {
        X509Certificate[] chain = chainOf(KeyRepository.at(caller.saveIn(other), "", ""));
        assertThatThrownBy(() -> repository.trustManager().checkClientTrusted(chain, "EC"))
                .isInstanceOf(CertificateException.class)
                .hasMessageContaining(cause);
    }

    private static X509Certificate[] chainOf(KeyRepository repository) {
        return repository.current().identity().orElseThrow().chain.toArray(X509Certificate[]::new);
    }

    private static String subjectOf(KeyRepository repository) {
        return chainOf(repository)[0].getSubjectX500Principal().getName();
    }

    private static String traceOf(Throwable error) {
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    private void run(String script) throws IOException, InterruptedException {
        Process shell = new ProcessBuilder("sh", "-ec", "command -v openssl || exit 77\n" + SHORTHANDS + script)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        shell.getOutputStream().close();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assumeTrue(shell.waitFor() != 77, "OpenSSL is not installed");
        assertThat(shell.exitValue()).as(output).isZero();
    }
}
