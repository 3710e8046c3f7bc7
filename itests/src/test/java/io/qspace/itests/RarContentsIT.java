package io.qspace.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.harness.Build;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class RarContentsIT {
    private static final String INSIDE = "!";
    private static List<String> files;

    @BeforeAll
    static void listTheRar() throws IOException {
        try (InputStream rar = Files.newInputStream(Build.RAR)) {
            files = list(rar, "");
        }
    }

    @Test
    void itsJarsAreAtItsRoot() {
        assertThat(files)
                .filteredOn(file -> file.endsWith(".jar"))
                .noneMatch(jar -> jar.contains("/"))
                .anyMatch(jar -> jar.startsWith("qspace-api"))
                .anyMatch(jar -> jar.startsWith("qspace-core"))
                .anyMatch(jar -> jar.startsWith("qspace-ra-impl"));
    }

    @Test
    void itHasDescriptorsAndNoCodeOfItsOwn() {
        assertThat(files)
                .filteredOn(file -> !file.contains(INSIDE))
                .contains("META-INF/ra.xml", "META-INF/ironjacamar.xml")
                .noneMatch(file -> file.endsWith(".class"));
    }

    @Test
    void itBundlesNothingThatTheServerSupplies() {
        assertThat(files)
                .filteredOn(file -> file.endsWith(".class"))
                .anyMatch(file -> file.endsWith(INSIDE + "io/qspace/api/Queues.class"))
                .noneMatch(file -> file.matches(".*" + INSIDE + "(jakarta|javax|com/arjuna|org/jboss/tm)/.*"));
    }

    @Test
    void itHasNothingOfReplication() {
        assertThat(files).noneMatch(file -> file.contains("org/apache/ratis/") || file.contains("internal/replica/"));
    }

    private static List<String> list(InputStream archive, String prefix) throws IOException {
        List<String> names = new ArrayList<>();
        ZipInputStream zip = new ZipInputStream(archive);
        for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
            names.add(prefix + entry.getName());
            if (entry.getName().endsWith(".jar")) {
                names.addAll(list(zip, prefix + entry.getName() + INSIDE));
            }
        }
        return names;
    }
}
