package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A second copy of QSpace and Netty in this JVM, as a second deployment would be. */
public final class OtherLoader implements Function<String, Object> {
    static URLClassLoader create() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    /** Returns that copy's hold on the space or, as text, its refusal. */
    @SuppressWarnings("unchecked")
    static Object open(ClassLoader loader, SpaceUrl url) throws Exception {
        Object opener =
                loader.loadClass(OtherLoader.class.getName()).getConstructor().newInstance();
        return ((Function<String, Object>) opener).apply(url.toString());
    }

    @Override
    public Object apply(String url) {
        try {
            return Space.open(SpaceUrl.parse(url));
        } catch (QSpaceException e) {
            return e.reason() + " " + e.getMessage();
        }
    }
}
