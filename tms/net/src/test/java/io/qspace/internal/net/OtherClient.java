package io.qspace.internal.net;

import io.qspace.api.Envelope;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.util.function.Consumer;

/** A busy remote client from a {@linkplain OtherLoader second copy} of QSpace, on the caller's own thread. */
public final class OtherClient implements Consumer<String> {
    static final int MESSAGES = 200;

    @SuppressWarnings("unchecked")
    static WeakReference<ClassLoader> sendTo(String url) throws Exception {
        try (URLClassLoader loader = OtherLoader.create()) {
            Object client = loader.loadClass(OtherClient.class.getName())
                    .getConstructor()
                    .newInstance();
            ((Consumer<String>) client).accept(url);
            return new WeakReference<>(loader);
        }
    }

    @Override
    public void accept(String url) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession session = space.openSession()) {
            for (int i = 0; i < MESSAGES; i++) {
                session.put("Q", Envelope.text("a").nonPersistent(), Scope.AUTO_COMMIT);
            }
        }
    }
}
