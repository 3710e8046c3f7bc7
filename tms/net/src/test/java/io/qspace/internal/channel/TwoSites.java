package io.qspace.internal.channel;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Space A has a transmission queue toward space B, which has a queue Q. Their channel is C. */
abstract class TwoSites {
    static final String FAR = "queue://B/Q";

    @TempDir
    Path temp;

    Site a;
    Site b;

    @BeforeEach
    void openSites() {
        a = new Site(temp, "A");
        b = new Site(temp, "B");
        a.mqsc("DEFINE QLOCAL(B) USAGE(XMITQ)");
        b.mqsc("DEFINE QLOCAL(Q)");
    }

    @AfterEach
    void closeSites() {
        a.close();
        b.close();
    }

    /** Defines a sender and its receiver, with further attributes. */
    void define(String sender, String receiver) {
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(RCVR) " + receiver);
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(B)" + b.called() + sender);
    }

    void start(String sender, String receiver) {
        define(sender, receiver);
        a.mqsc("START CHANNEL(C)");
    }

    /** Sends messages, and waits until the sender knows that they have landed. */
    void cross(String... texts) {
        a.put(FAR, texts);
        a.awaitStatus(
                "C",
                status -> status.progress().waiting() == 0 && status.progress().inDoubt() == 0);
        Site.soon().until(() -> b.texts("Q").contains(texts[texts.length - 1]));
        a.awaitStatus("C", status -> status.progress().inDoubt() == 0);
    }
}
