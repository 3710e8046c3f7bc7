package io.qspace.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every test in the JORAM suite's jar, in which the build has renamed {@code javax.jms}. */
class JoramIT {
    private static final Path SUITE = Path.of("target/joram-jakarta.jar");
    private static final AtomicInteger RAN = new AtomicInteger();

    static Space keptOpen;

    @BeforeAll
    static void open(@TempDir Path directory) {
        JoramAdmin.url = "qspace:file:" + directory;
        keptOpen = Space.open(SpaceUrl.parse(JoramAdmin.url));
        RAN.set(0);
    }

    @AfterAll
    static void noneWasLeftOut() {
        keptOpen.close();
        assertThat(RAN).as("JORAM tests run").hasValue(196);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("suite")
    void passes(TestCase test) throws Throwable {
        RAN.incrementAndGet();
        test.runBare();
    }

    static List<Test> suite() throws IOException, ClassNotFoundException {
        List<Test> tests = new ArrayList<>();
        try (JarFile jar = new JarFile(SUITE.toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith("Test.class")) {
                    String name = entry.getName().replace(".class", "").replace('/', '.');
                    tests.addAll(Collections.list(new TestSuite(Class.forName(name)).tests()));
                }
            }
        }
        return tests;
    }
}
