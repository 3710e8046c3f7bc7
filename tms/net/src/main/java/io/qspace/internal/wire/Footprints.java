package io.qspace.internal.wire;

import io.netty.util.concurrent.FastThreadLocal;

/**
 * What Netty leaves in the thread-locals of an application's thread, which would keep an undeployed adapter's classes
 * alive for as long as that thread. Use one around any work of Netty's on such a thread.
 */
public final class Footprints {
    /** The class path is never unloaded, so a program that has us there is spared the cost. */
    private static final boolean UNLOADABLE = Footprints.class.getClassLoader() != ClassLoader.getSystemClassLoader();

    private final boolean allOurs;

    private Footprints(boolean allOurs) {
        this.allOurs = allOurs;
    }

    public static Footprints fromHere() {
        return new Footprints(UNLOADABLE && FastThreadLocal.size() == 0);
    }

    /** Leaves a thread alone that had used this Netty before, as one of the application's own may. */
    public void erase() {
        if (allOurs) {
            FastThreadLocal.removeAll();
        }
    }
}
