package io.qspace.itests.container.topic;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.textOf;

import jakarta.jms.Message;

/** Notes its bean's name with each message's text. */
public abstract class Noting {
    public void onMessage(Message message) {
        note(getClass().getSimpleName() + " " + textOf(message));
    }
}
