package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.time.Duration;

/** How a tool gets at a space, whether it is running or stopped. */
public final class Attach {
    private static final long POLL_MILLIS = 50;

    private Attach() {}

    /**
     * Reaches a directory's owner through its socket or, if there is none, opens the space here, with no listener. An
     * owner that starts meanwhile waits until the result and its sessions are closed.
     *
     * <p>Waits for up to a minute for another tool to finish, or for an owner that is starting or stopping, and then
     * throws {@link Reason#SPACE_IN_USE}.
     */
    public static Space open(SpaceUrl url) {
        return open(url, DirectoryLock.PATIENCE);
    }

    static Space open(SpaceUrl url, Duration patience) {
        FileSpaceProvider files = new FileSpaceProvider();
        if (!files.handles(url)) {
            return Space.open(url);
        }
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            IOException silence;
            try {
                return RemoteSpace.reach(url);
            } catch (IOException e) {
                silence = e;
            }
            try {
                return files.openAsTool(url);
            } catch (QSpaceException e) {
                if (e.reason() != Reason.SPACE_IN_USE) {
                    throw e;
                }
                if (System.nanoTime() - deadline >= 0) {
                    String message = "Waited %d seconds, and no owner answered (%s). %s"
                            .formatted(patience.toSeconds(), silence.getMessage(), e.getMessage());
                    throw new QSpaceException(Reason.SPACE_IN_USE, message, silence);
                }
            }
            pause(url);
        }
    }

    private static void pause(SpaceUrl url) {
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting for " + url, e);
        }
    }
}
