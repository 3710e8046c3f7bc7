package io.qspace.internal.server.qmadmin;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.mqsc.ScriptText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a person at a terminal is treated otherwise than a script. */
class TypingTest {
    @TempDir
    Path device;

    private ScriptedDialogue type(String... lines) throws IOException {
        ScriptedDialogue dialogue = new ScriptedDialogue(ScriptText.of(String.join("\n", lines)), true);
        Qmadmin.run(device, dialogue);
        return dialogue;
    }

    @Test
    void aBadAnswerIsAskedForAgain() throws IOException {
        ScriptedDialogue dialogue = type("qsize 8 1 1 1", "many", "", "10");

        assertThat(dialogue.complaints).singleElement().asString().contains("cannot be 'many'");
        assertThat(dialogue.shown).filteredOn("Messages: "::equals).hasSize(3);
        assertThat(dialogue.shown).anyMatch(line -> line.contains("640 bytes"));
    }

    @Test
    void noQuestionIsPutForACommandThatHasFailedAlready() throws IOException {
        ScriptedDialogue dialogue = type("qcreate", "qsize many");

        assertThat(dialogue.complaints).hasSize(2);
        assertThat(dialogue.shown).containsOnly("> ");
    }

    @Test
    void anEmptyLineRepeatsAnyCommand() throws IOException {
        assertThat(type("qspc S 40000 8 1 1 1 1 E n 16", "qaddext S 4", "", "quit").shown)
                .contains("Queue space S now has 16 pages");
    }

    @Test
    void longOutputPausesAndCanBeCutShort() throws IOException {
        List<String> shown = type("help", "", "q", "page off", "help").shown;

        assertThat(shown.indexOf("Enter for more, or q: ")).isEqualTo(10);
        assertThat(shown.lastIndexOf("Enter for more, or q: ")).isEqualTo(20);
        assertThat(shown.subList(21, 24)).containsExactly("> ", "Pagination is now off", "> ");
        assertThat(shown).hasSize(25 + Qmadmin.commands().size());
    }
}
