package io.qspace.internal.store;

import io.qspace.api.QSpaceException;
import io.qspace.internal.log.Damage;
import io.qspace.internal.log.LogSurvey;
import io.qspace.internal.log.RecordReader;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.state.Bodies;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Checks a space's files without writing: all that a restart reads, every live body, and the rest of each segment. */
public final class Verifier {
    private final Environment environment;
    private final Set<String> problems = new LinkedHashSet<>();

    private Verifier(Environment environment) {
        this.environment = environment;
    }

    /** Checks a backup or a stopped space. A torn tail is no problem, since a restart mends it. */
    public static Findings verifyStopped(Environment environment) throws IOException {
        Loaded.requireSpaceOn(environment.disk());
        return new Verifier(environment).verify(null);
    }

    /** Checks a space that is being written, as far as it has been synced. No segment may be deleted meanwhile. */
    public static Findings verifyRunning(Environment environment, LongSupplier synced) throws IOException {
        return new Verifier(environment).verify(synced);
    }

    private Findings verify(@Nullable LongSupplier synced) throws IOException {
        long messages = 0;
        try {
            Loaded loaded = Loaded.checkpointOf(environment.disk());
            Segments segments =
                    environment.segmentsOf(loaded.header().identity().id());
            checkHeaders(segments);
            checkOldRecords(loaded);
            if (synced == null) {
                loaded.replayAll(segments);
            } else {
                loaded.recovery(segments).replayThrough(synced.getAsLong());
                loaded.state().bodies().sweep();
            }
            checkBodies(loaded, segments);
            messages = loaded.state().messages();
        } catch (QSpaceException e) {
            problems.add(Damage.findingIn(e));
        }
        return new Findings(messages, List.copyOf(problems));
    }

    private void checkHeaders(Segments segments) throws IOException {
        for (int number : segments.numbers()) {
            try {
                segments.check(number);
            } catch (QSpaceException e) {
                problems.add(Damage.findingIn(e));
            }
        }
    }

    /** No restart needs these, but damage here says that the disk is not to be trusted. */
    private void checkOldRecords(Loaded loaded) throws IOException {
        LogSurvey survey = new LogSurvey(environment.disk());
        long before = loaded.header().replayFrom().location();
        survey.scan(loaded.header().identity().id(), survey.start(), before, (position, record) -> {}, gap -> {
            // Reclaim leaves holes in the numbering, and a misplaced file is known by its header.
            if (!gap.wholeSegment()) {
                problems.add(gap.finding());
            }
        });
    }

    private void checkBodies(Loaded loaded, Segments segments) throws IOException {
        try (RecordReader reader = segments.reader()) {
            for (Iterator<Bodies.Stored> bodies =
                            loaded.state().bodies().snapshot().all().iterator();
                    bodies.hasNext(); ) {
                Bodies.Stored body = bodies.next();
                try {
                    reader.read(body.location(), body.size(), body::matches);
                } catch (QSpaceException e) {
                    reportUnreadable(loaded, body, Damage.findingIn(e));
                } catch (IOException e) {
                    reportUnreadable(loaded, body, String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private void reportUnreadable(Loaded loaded, Bodies.Stored body, String finding) {
        UUID incarnation = loaded.header().identity().incarnation();
        problems.add("Message %s cannot be read: %s"
                .formatted(loaded.state().messageId(body.number(), incarnation), finding));
    }
}
