package io.qspace.internal.server.qmadmin;

import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.mqsc.ScriptText.Line;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lines from a script, as if piped or as if typed, and a record of all that was shown. */
final class ScriptedDialogue implements Dialogue {
    final List<String> shown = new ArrayList<>();
    final List<String> complaints = new ArrayList<>();

    private final ScriptText script;
    private final boolean interactive;

    ScriptedDialogue(ScriptText script, boolean interactive) {
        this.script = script;
        this.interactive = interactive;
    }

    @Override
    public boolean interactive() {
        return interactive;
    }

    @Override
    public Optional<Line> read(String prompt, Runnable beforeWaiting) throws IOException {
        shown.add(prompt);
        return script.next();
    }

    @Override
    public int rows() {
        return 10;
    }

    @Override
    public void print(String line) {
        shown.add(line);
    }

    @Override
    public void complain(String line) {
        complaints.add(line);
    }
}
