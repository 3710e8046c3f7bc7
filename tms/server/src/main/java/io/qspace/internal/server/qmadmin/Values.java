package io.qspace.internal.server.qmadmin;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.TuxedoAttributes;
import io.qspace.internal.server.tool.Text;
import java.util.function.Function;

/** Readers of the plain kinds of argument. Each refuses a bad value and says what a good one is. */
final class Values {
    /** The largest size or count that a script may declare. */
    static final long LARGEST = TuxedoAttributes.LARGEST;

    private Values() {}

    static Function<String, Long> number(String what, long lowest, long highest) {
        return text -> {
            if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) < lowest || Long.parseLong(text) > highest) {
                throw bad(what, text, "a number from " + lowest + " to " + highest);
            }
            return Long.parseLong(text);
        };
    }

    static Function<String, Long> size(String what) {
        return number(what, 0, LARGEST);
    }

    static String queueName(String text) {
        return QueueDefinition.named(text).name();
    }

    /** A name is also a directory's, so it cannot lead out of the device or to its hidden files. */
    static String spaceName(String text) {
        if (!text.matches("(?!\\.)[\\p{L}\\p{Nd}._%-]{1,127}")) {
            throw bad("A queue space's name", text, "1 to 127 letters, digits and . _ - %, with no dot first");
        }
        return text;
    }

    static boolean yesOrNo(String text) {
        return either("The answer", text, "y|yes", "n|no", "y or n");
    }

    static boolean onOrOff(String text) {
        return either("The setting", text, "on", "off", "on or off");
    }

    static boolean persistence(String text) {
        return either(
                "The delivery mode", text, "persist|persistent", "nonpersist|nonpersistent", "persist or nonpersist");
    }

    static String persistence(boolean persistent) {
        return persistent ? "persist" : "nonpersist";
    }

    static boolean isNone(String text) {
        return text.equalsIgnoreCase("none");
    }

    static String orNone(String text) {
        return text.isEmpty() ? "none" : text;
    }

    static Refusal bad(String what, String text, String expected) {
        return new Refusal("%s cannot be %s; give %s".formatted(what, Text.quoted(text), expected));
    }

    private static boolean either(String what, String text, String yes, String no, String expected) {
        if (!text.matches("(?i)" + yes + "|" + no)) {
            throw bad(what, text, expected);
        }
        return text.matches("(?i)" + yes);
    }
}
