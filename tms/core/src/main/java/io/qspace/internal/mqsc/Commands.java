package io.qspace.internal.mqsc;

import static java.util.Map.entry;

import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.mqsc.Parser.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Every command, by its verb and the keyword of its object. */
public final class Commands {
    /** Checks a command, and makes it ready to run. Any parameter that it does not take is an error. */
    interface Translator {
        Action translate(Clause object, Parameters parameters);
    }

    /** Where the families of commands enter theirs. */
    interface Table {
        void add(String verb, String object, Translator translator);
    }

    private static final Set<String> ENDS = Set.of("END", "EXIT", "QUIT");
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            entry("DEF", "DEFINE"),
            entry("ALT", "ALTER"),
            entry("DIS", "DISPLAY"),
            entry("STA", "START"),
            entry("REF", "REFRESH"),
            entry("RES", "RESOLVE"),
            entry("Q", "QUEUE"),
            entry("QL", "QLOCAL"),
            entry("QM", "QMODEL"),
            entry("QA", "QALIAS"),
            entry("QR", "QREMOTE"),
            entry("QC", "QCLUSTER"),
            entry("QS", "QSTATUS"),
            entry("NL", "NAMELIST"),
            entry("PRO", "PROCESS"),
            entry("STC", "STGCLASS"),
            entry("CHL", "CHANNEL"),
            entry("CHS", "CHSTATUS"),
            entry("CHI", "CHINIT"),
            entry("LSTR", "LISTENER"),
            entry("SEC", "SECURITY"),
            entry("TPS", "TPSTATUS"));
    private static final Map<String, Map<String, Translator>> BY_VERB = collect();

    private Commands() {}

    /** Returns the words worth completing at a terminal. */
    public static Set<String> keywords() {
        Set<String> words =
                new TreeSet<>(List.of("END", "LIKE", "REPLACE", "FORCE", "PURGE", "ALL", "WHERE", "CURDEPTH"));
        words.addAll(BY_VERB.keySet());
        BY_VERB.values().forEach(objects -> words.addAll(objects.keySet()));
        Arrays.stream(ObjectKind.values())
                .forEach(kind -> words.addAll(Schema.attributesOf(kind).keySet()));
        return words;
    }

    static Action translate(Statement statement) {
        List<Clause> clauses = statement.clauses();
        Clause verb = clauses.get(0);
        if (ENDS.contains(verb.keyword())) {
            verb.requireBare();
            new Parameters(verb, clauses.subList(1, clauses.size())).finish();
            return Action.END;
        }
        Map<String, Translator> objects = choose(BY_VERB, verb, "is no command");
        verb.requireBare();
        if (clauses.size() == 1) {
            throw verb.error(verb.keyword() + " needs an object; give one of " + String.join(", ", objects.keySet()));
        }
        Clause object = clauses.get(1);
        Translator translator = choose(objects, object, "cannot follow " + verb.keyword());
        Parameters parameters = new Parameters(object, clauses.subList(2, clauses.size()));
        Action action = translator.translate(object, parameters);
        parameters.finish();
        return action;
    }

    private static <T> T choose(Map<String, T> choices, Clause clause, String otherwise) {
        T chosen = choices.get(inFull(clause.keyword()));
        if (chosen == null) {
            String all = "give one of " + String.join(", ", choices.keySet());
            throw clause.error(clause.keyword() + " " + otherwise + "; "
                    + Spelling.advice(clause.keyword(), choices.keySet(), all));
        }
        return chosen;
    }

    static String inFull(String keyword) {
        return SYNONYMS.getOrDefault(keyword, keyword);
    }

    private static Map<String, Map<String, Translator>> collect() {
        Map<String, Map<String, Translator>> all = new TreeMap<>();
        Table table = (verb, object, translator) ->
                all.computeIfAbsent(verb, any -> new TreeMap<>()).put(object, translator);
        Changes.enter(table);
        Displays.enter(table);
        ChannelRules.enter(table);
        Authorities.enter(table);
        SecurityChecks.enter(table);
        ChannelControls.enter(table);
        ListenerControls.enter(table);
        Clusters.enter(table);
        Controls.enter(table);
        return all;
    }
}
