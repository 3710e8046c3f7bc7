package io.qspace.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Reason;
import java.net.URLClassLoader;
import java.util.HashSet;
import java.util.List;

/**
 * The JDK remembers the component types of the last record whose equals or hashCode it linked, and so their class loader.
 * JDK 25 forgets them only for types of another loader that is not built in.
 */
public record Displacer(Reason reason) {
    public Displacer() {
        this(Reason.CLOSED);
    }

    static void displace() throws Exception {
        try (URLClassLoader loader = OtherLoader.create()) {
            var maker = loader.loadClass(Displacer.class.getName()).getConstructor();
            assertThat(new HashSet<>(List.of(maker.newInstance(), maker.newInstance())))
                    .hasSize(1);
        }
    }
}
