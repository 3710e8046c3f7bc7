package io.qspace.internal.mqsc;

import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** SUSPEND and RESUME QMGR, and REFRESH and RESET CLUSTER. */
final class Clusters {
    private Clusters() {}

    static void enter(Commands.Table table) {
        table.add("SUSPEND", "QMGR", Clusters::suspend);
        table.add("RESUME", "QMGR", Clusters::resume);
        table.add("REFRESH", "CLUSTER", Clusters::refresh);
        table.add("RESET", "CLUSTER", Clusters::reset);
    }

    private static Action suspend(Clause object, Parameters parameters) {
        Function<SpaceSession, List<String>> clusters = clustersIn(object, parameters);
        boolean force = parameters
                .take("MODE")
                .map(clause -> clause.word("QUIESCE", "FORCE"))
                .equals(Optional.of("FORCE"));
        return Action.doing(
                session -> session.administer(new ClusterCommand.SuspendMembership(clusters.apply(session), force)),
                Answer.of(8557, "SUSPEND QUEUE MANAGER accepted."));
    }

    private static Action resume(Clause object, Parameters parameters) {
        Function<SpaceSession, List<String>> clusters = clustersIn(object, parameters);
        return Action.doing(
                session -> session.administer(new ClusterCommand.ResumeMembership(clusters.apply(session))),
                Answer.of(8556, "RESUME QUEUE MANAGER accepted."));
    }

    private static Action refresh(Clause object, Parameters parameters) {
        parameters.ignore("CMDSCOPE");
        ClusterCommand.RefreshCluster refresh =
                new ClusterCommand.RefreshCluster(nameIn(object), parameters.saysYes("REPOS"));
        return Action.doing(session -> session.administer(refresh), Answer.of(8558, "REFRESH CLUSTER accepted."));
    }

    private static Action reset(Clause object, Parameters parameters) {
        parameters.ignore("CMDSCOPE");
        parameters.require("ACTION").word("FORCEREMOVE");
        // An evicted member's queues could not be reached, so they go either way.
        parameters.saysYes("QUEUES");
        ClusterCommand.EvictMember evict =
                new ClusterCommand.EvictMember(nameIn(object), nameIn(oneOf(parameters, "QMNAME", "QMID")));
        return Action.doing(session -> session.administer(evict), Answer.of(8559, "RESET CLUSTER accepted."));
    }

    private static Function<SpaceSession, List<String>> clustersIn(Clause object, Parameters parameters) {
        object.requireBare();
        parameters.ignore("CMDSCOPE");
        Clause given = oneOf(parameters, "CLUSTER", "CLUSNL");
        String name = Names.ofOne(given, ObjectKind.NAMELIST);
        if (given.keyword().equals("CLUSTER")) {
            return session -> List.of(name);
        }
        return session -> Catalog.find(session, ObjectKind.NAMELIST, name)
                .orElseThrow(() -> Refusal.notFound(name, "There is no namelist " + name + "; check its spelling"))
                .definition()
                .get(ObjectAttributes.NAMES);
    }

    private static Clause oneOf(Parameters parameters, String first, String second) {
        Optional<Clause> one = parameters.take(first);
        Optional<Clause> other = parameters.take(second);
        if (one.isPresent() && other.isPresent()) {
            throw other.get().error("%s and %s are both given; remove one".formatted(first, second));
        }
        return one.or(() -> other).orElseThrow(() -> parameters.missing(first + " or " + second));
    }

    private static String nameIn(Clause clause) {
        return Names.in(clause, ObjectKind.SPACE);
    }
}
