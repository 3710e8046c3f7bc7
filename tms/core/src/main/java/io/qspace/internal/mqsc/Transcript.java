package io.qspace.internal.mqsc;

import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.mqsc.Answer.Field;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes what runmqsc would, a line at a time. What users wrote comes out as text, never as control characters. */
public final class Transcript implements Interpreter.Listener {
    private static final int COLUMN_WIDTH = 40;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final Consumer<String> out;
    private final boolean echo;

    public Transcript(Consumer<String> out, boolean echo) {
        this.out = out;
        this.echo = echo;
    }

    @Override
    public void comment(String line) {
        if (echo) {
            print("       : " + line);
        }
    }

    @Override
    public void result(Result result) {
        if (echo) {
            print("%6s : %s".formatted(result.number(), result.echo().get(0)));
            result.echo().stream().skip(1).forEach(this::comment);
        }
        for (Answer answer : result.answers()) {
            print(answer.code() + ": " + answer.text());
            printColumns(answer.fields().stream().map(Transcript::written).toList());
        }
        result.segment().ifPresent(this::print);
        result.problem().ifPresent(this::print);
        result.warnings().forEach(warning -> print("Warning: " + warning + "."));
    }

    /** Writes the closing counts. The last is left out unless the script was {@code run}. */
    public void counts(Counts counts, boolean run) {
        print(count(counts.read(), "No MQSC commands", "One MQSC command", "MQSC commands") + " read.");
        print(count(counts.syntaxErrors(), "No commands have", "One command has", "commands have")
                + " a syntax error.");
        if (run && counts.failed() == 0) {
            print("All valid MQSC commands were processed.");
        } else if (run) {
            print(count(counts.failed(), "", "One valid MQSC command", "valid MQSC commands")
                    + " could not be processed.");
        }
    }

    private void printColumns(List<String> items) {
        for (int i = 0; i < items.size(); i++) {
            String left = items.get(i);
            boolean paired = i + 1 < items.size() && fits(left) && fits(items.get(i + 1));
            print("   " + (paired ? left + " ".repeat(COLUMN_WIDTH - left.length()) + items.get(++i) : left));
        }
    }

    private void print(String line) {
        out.accept(printable(line));
    }

    public static String printable(String line) {
        return CONTROL.matcher(line.replace('\t', ' ')).replaceAll("?");
    }

    private static boolean fits(String item) {
        return item.length() < COLUMN_WIDTH - 1;
    }

    private static String written(Field field) {
        if (field.shape() == Shape.FLAG) {
            return (field.value().equals("YES") ? "" : "NO") + field.name();
        }
        return field.name() + "(" + (field.value().isEmpty() ? " " : field.value()) + ")";
    }

    private static String count(int number, String none, String one, String several) {
        return switch (number) {
            case 0 -> none;
            case 1 -> one;
            default -> number + " " + several;
        };
    }
}
