package io.qspace.internal.server.qmadmin;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Schema;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.server.qmadmin.Verb.Trait;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Whatever the bytes, the shell ends, throws nothing and gives each error a place. Its commands stop short of a space. */
public final class ScriptFuzzTarget {
    private static final Pattern PLACED = Pattern.compile("(?s)line [1-9][0-9]*, column [1-9][0-9]*: \\S.*");
    private static final Language PARSING = new Language(Qmadmin.LANGUAGE.verbs().stream()
            .map(verb -> new Verb(
                    verb.names(),
                    verb.summary(),
                    verb.traits().stream()
                            .filter(trait -> trait != Trait.NEEDS_SPACE)
                            .collect(Collectors.toSet()),
                    verb.parameters(),
                    GeneralVerbs.ALL.contains(verb) || verb.name().equals(Focus.QSCAN)
                            ? verb.action()
                            : ScriptFuzzTarget::translate))
            .toList());

    private ScriptFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] script) throws IOException {
        for (boolean typed : List.of(false, true)) {
            ScriptedDialogue dialogue = new ScriptedDialogue(ScriptText.of(new ByteArrayInputStream(script)), typed);
            int failures = Qmadmin.run(PARSING, new LocalDevice(Path.of("unused"), url -> url), dialogue);
            if (failures > dialogue.complaints.size()
                    || !dialogue.complaints.stream().allMatch(PLACED.asMatchPredicate())) {
                throw new AssertionError(failures + " failures were reported as " + dialogue.complaints);
            }
        }
    }

    private static void translate(Context context, Arguments arguments) {
        Definition queue = QueueParameters.standard(
                "Q", arguments.find(QueueParameters.ORDER).orElse(List.of(Order.FIFO)));
        List<Definition> made = List.of(
                SpaceParameters.given(arguments),
                queue.with(QueueParameters.OF_CREATE.changes(queue, arguments).attributes()),
                queue.with(QueueParameters.OF_CHANGE.changes(queue, arguments).attributes()));
        try {
            made.stream().map(Schema::canonical).forEach(Schema::requireConsistent);
        } catch (QSpaceException e) {
            throw new AssertionError("The space would refuse what the parser let through", e);
        }
    }
}
