package io.qspace.internal.server.qmadmin;

import io.qspace.internal.mqsc.ScriptText.Line;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shell's input and output: one line of look-ahead, echo and pagination. */
final class Screen {
    static final int MAX_LINE_LENGTH = 4096;

    private final Dialogue dialogue;
    private final Runnable beforeWaiting;
    private @Nullable Line returned;
    private int printed;
    private boolean silenced;

    boolean echo;
    boolean verbose;
    boolean paginate;

    Screen(Dialogue dialogue, Runnable beforeWaiting) {
        this.dialogue = dialogue;
        this.beforeWaiting = beforeWaiting;
        this.paginate = dialogue.interactive();
    }

    boolean interactive() {
        return dialogue.interactive();
    }

    Optional<Line> read(String prompt) throws IOException {
        printed = 0;
        silenced = false;
        if (returned != null) {
            Line again = returned;
            returned = null;
            return Optional.of(again);
        }
        Optional<Line> line = dialogue.read(prompt, beforeWaiting);
        if (echo && line.isPresent() && !isTooLong(line.get())) {
            dialogue.print(prompt + line.get().text().replace('\t', ' '));
        }
        return line;
    }

    /** Makes this line the next one read. */
    void unread(Line line) {
        returned = line;
    }

    void print(String line) throws IOException {
        if (paginate && !silenced && ++printed >= dialogue.rows()) {
            printed = 1;
            silenced = dialogue.read("Enter for more, or q: ", beforeWaiting)
                    .map(answer -> !answer.text().isBlank())
                    .orElse(true);
        }
        if (!silenced) {
            dialogue.print(line);
        }
    }

    void printField(String label, Object value) throws IOException {
        print("  %-32s %s".formatted(label + ":", value));
    }

    /** Tells whether the reader has declined the rest of this command's output. */
    boolean isSilenced() {
        return silenced;
    }

    void complain(Place place, String problem) {
        dialogue.complain(place + ": " + problem);
    }

    void warn(Place place, String problem) {
        complain(place, "warning: " + problem);
    }

    static void requireLength(Line line) {
        if (isTooLong(line)) {
            throw new Refusal(
                    new Place(line.number(), MAX_LINE_LENGTH + 1),
                    "The line is longer than " + MAX_LINE_LENGTH + " characters; shorten it");
        }
    }

    static boolean isTooLong(Line line) {
        return line.cut() || line.text().length() > MAX_LINE_LENGTH;
    }
}
