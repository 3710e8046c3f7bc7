package io.qspace.itests.crash;

import io.qspace.itests.crash.app.Forwarded;
import io.qspace.itests.crash.app.Listener;
import io.qspace.itests.crash.app.Mover;
import io.qspace.itests.crash.app.MoverServlet;
import io.qspace.itests.crash.app.SendingListener;
import java.util.List;

/** A way to take a request off the queue of this name and update a row, in one transaction. */
enum Work {
    EJB_QUEUE_FIRST,
    EJB_DATABASE_FIRST,
    LISTENER,
    SENDING_LISTENER,
    SERVICE;

    List<Class<?>> classes() {
        return switch (this) {
            case EJB_QUEUE_FIRST, EJB_DATABASE_FIRST -> List.of(Mover.class, MoverServlet.class);
            case LISTENER -> List.of(Listener.class);
            case SENDING_LISTENER -> List.of(SendingListener.class);
            case SERVICE -> List.of(Forwarded.class);
        };
    }

    /** Tells whether a client starts it, and so must start it again after a rollback. */
    boolean isCalled() {
        return classes().contains(Mover.class);
    }

    boolean replies() {
        return this != LISTENER;
    }
}
