package io.qspace.internal.server.trigger;

import static io.qspace.internal.model.ObjectAttributes.APPLICID;
import static io.qspace.internal.model.ObjectAttributes.ENVRDATA;
import static io.qspace.internal.model.ObjectAttributes.USERDATA;
import static io.qspace.internal.model.QueueAttributes.TRIGDATA;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Events;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.Threshold;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Attachment;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.server.tool.Words;
import io.qspace.internal.server.tool.Words.Word;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Works out what a trigger or event should start. Anyone who can enqueue can forge one, so it only says which queue to
 * look at: the program, its arguments and its environment all come from definitions.
 */
final class Launches {
    private static final int MQTMC2_BYTES = 732;

    private final Attachment space;
    private final SpaceUrl url;

    Launches(Attachment space, SpaceUrl url) {
        this.space = space;
        this.url = url;
    }

    /** Returns nothing for an event that needs no program. */
    Optional<Launch> of(String source, Delivery message) throws CannotStart {
        Map<String, Object> fields = message.envelope().properties();
        if (!source.equals(BuiltIns.THRESHOLD_EVENT_QUEUE)) {
            return Optional.of(ofTrigger(source, queueOf(fields)));
        }
        boolean wanted = Events.THRESHOLD_HIGH.equals(fields.get(Events.EVENT)) && fields.containsKey(Events.COMMAND);
        return wanted
                ? Optional.of(ofThreshold(queueOf(fields), String.valueOf(fields.get(Events.COMMAND))))
                : Optional.empty();
    }

    private Launch ofTrigger(String source, Definition queue) throws CannotStart {
        if (!queue.get(QueueAttributes.INITQ).equals(source)) {
            throw new CannotStart(
                    "The INITQ of " + queue.title() + " is not " + source + "; only its own can trigger it");
        }
        String name = queue.get(QueueAttributes.PROCESS);
        Definition process = space.find(ObjectKind.PROCESS, name)
                .orElseThrow(() -> new CannotStart(
                        "The PROCESS of %s, '%s', does not exist; define it".formatted(queue.title(), name)))
                .definition();
        List<String> command = new ArrayList<>(program(process.get(APPLICID), "The APPLICID of " + process.title()));
        command.add(mqtmc2(queue, process));
        command.addAll(words(process.get(ENVRDATA), "The ENVRDATA of " + process.title()));
        Map<String, String> variables = variables(queue);
        variables.put("QSPACE_PROCESS", name);
        variables.put("QSPACE_TRIGGER_DATA", queue.get(TRIGDATA));
        variables.put("QSPACE_ENV_DATA", process.get(ENVRDATA));
        variables.put("QSPACE_USER_DATA", process.get(USERDATA));
        boolean repeatable = queue.get(QueueAttributes.TRIGTYPE) != QueueAttributes.TriggerType.DEPTH;
        return new Launch(process.title() + " for " + queue.title(), command, variables, repeatable);
    }

    private Launch ofThreshold(Definition queue, String claimed) throws CannotStart {
        String command = Threshold.BOTH.stream()
                .map(threshold -> queue.get(threshold.command()))
                .filter(claimed::equals)
                .findFirst()
                .orElseThrow(() -> new CannotStart("The event's command is not one that " + queue.title()
                        + " has now; run it yourself if it is still wanted"));
        String purpose = "threshold command of " + queue.title();
        return new Launch("the " + purpose, program(command, "The " + purpose), variables(queue), false);
    }

    private Definition queueOf(Map<String, Object> fields) throws CannotStart {
        if (!(fields.get(Events.QUEUE) instanceof String name)) {
            throw new CannotStart("The message has no " + Events.QUEUE + ", so it is no trigger; find out who sent it");
        }
        return space.find(ObjectKind.LOCAL_QUEUE, name)
                .orElseThrow(() ->
                        new CannotStart("The message is about queue " + Text.quoted(name) + ", which does not exist"))
                .definition();
    }

    private Map<String, String> variables(Definition queue) {
        Map<String, String> variables = new HashMap<>();
        boolean local = new FileSpaceProvider().handles(url);
        variables.put("QSPACE", local ? FileSpaceProvider.directoryOf(url).toString() : url.text());
        variables.put("QSPACE_NAME", space.session().identity().name());
        variables.put("QSPACE_QUEUE", queue.name());
        return variables;
    }

    /** Lays out MQ's MQTMC2. C programs read it by offset, so the widths are in bytes. */
    private String mqtmc2(Definition queue, Definition process) {
        ByteBuffer fields = ByteBuffer.allocate(MQTMC2_BYTES);
        field(fields, 4, "TMC");
        field(fields, 4, "   2");
        field(fields, 48, queue.name());
        field(fields, 48, process.name());
        field(fields, 64, queue.get(TRIGDATA));
        field(fields, 4, "");
        field(fields, 256, process.get(APPLICID));
        field(fields, 128, process.get(ENVRDATA));
        field(fields, 128, process.get(USERDATA));
        field(fields, 48, space.session().identity().name());
        return new String(fields.array(), UTF_8);
    }

    private static void field(ByteBuffer fields, int width, String text) {
        fields.limit(fields.position() + width);
        UTF_8.newEncoder().encode(CharBuffer.wrap(text), fields, true);
        while (fields.hasRemaining()) {
            fields.put((byte) ' ');
        }
    }

    /** A file's whole path is a program even if it has blanks. */
    private static List<String> program(String text, String what) throws CannotStart {
        List<String> words = new File(text.strip()).isFile() ? List.of(text.strip()) : words(text, what);
        if (words.isEmpty()) {
            throw new CannotStart(what + " is empty; set it to a program");
        }
        return words;
    }

    /** A last {@code &} asks for the background, where every program runs. */
    private static List<String> words(String text, String what) throws CannotStart {
        List<Word> words = Words.split(text.replaceFirst("&\\s*$", ""));
        if (words.stream().anyMatch(word -> word.unclosedAt() > 0)) {
            throw new CannotStart(what + " has a quote that is never closed; add its partner");
        }
        return words.stream().map(Word::text).toList();
    }
}
