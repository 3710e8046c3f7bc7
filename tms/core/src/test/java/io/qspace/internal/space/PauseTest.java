package io.qspace.internal.space;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Match;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.testing.SimulatedSpace;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PauseTest {
    private final SimulatedSpace space = new SimulatedSpace("Q", "OTHER");

    @Test
    void aPauseStopsOnlyThatQueuesConsumersAndOutlastsARestartAndAStartScript() {
        space.session().administer(new ConsumerCommand.PauseConsumers("Q"));
        space.put("Q", "a");
        space.put("OTHER", "b");
        space.losePowerAndRestart();
        Definition again = SimulatedSpace.definition(ObjectKind.LOCAL_QUEUE, "Q", "MAXDEPTH=9");
        space.session().administer(new ObjectCommand.Define(again, Optional.empty(), true));
        space.session()
                .administer(new ObjectCommand.Define(
                        Definition.of(ObjectKind.LOCAL_QUEUE, "LIKE"), Optional.of("Q"), false));

        assertThat(space.get("Q")).isEmpty();
        assertThat(space.available("Q")).containsExactly("a");
        assertThat(space.get("OTHER")).isPresent();
        assertThat(space.inquire(ObjectKind.LOCAL_QUEUE, "LIKE")).containsEntry("PAUSED", "NO");

        space.session().administer(new ConsumerCommand.ResumeConsumers("Q"));
        assertThat(space.get("Q")).isPresent();
        assertThat(space.available(Command.AUDIT_QUEUE))
                .contains("Altered queue Q PAUSED(YES)", "Altered queue Q PAUSED(NO)");
    }

    @Test
    void aPausedQueueTriggersOnlyOnceItIsResumed() {
        space.define(ObjectKind.PROCESS, "P");
        space.alterQueue("Q", "TRIGGER=YES", "INITQ=OTHER", "PROCESS=P");
        space.session().openReader("OTHER", Match.any());
        space.session().administer(new ConsumerCommand.PauseConsumers("Q"));

        space.put("Q", "a");
        assertThat(space.depth("OTHER")).isZero();

        space.session().administer(new ConsumerCommand.ResumeConsumers("Q"));
        assertThat(space.depth("OTHER")).isOne();
    }
}
