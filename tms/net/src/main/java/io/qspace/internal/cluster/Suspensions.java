package io.qspace.internal.cluster;

import static io.qspace.internal.model.ClusterAttributes.SUSPCLUS;

import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Declarations;
import io.qspace.internal.repository.Repository;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Suspends and resumes a space. That is a change to its definition, so it also works on one that is stopped. */
record Suspensions(SpaceSession session) {
    void suspend(ClusterCommand.SuspendMembership command) {
        Declarations declarations = new Declarations(session);
        Set<String> suspended = new TreeSet<>(declarations.space().get(SUSPCLUS));
        command.clusters().forEach(cluster -> requireMember(declarations, cluster));
        suspended.addAll(command.clusters());
        setSuspended(suspended);
        if (command.force()) {
            receiversIn(command.clusters(), declarations)
                    .forEach(channel -> session.administer(new ChannelCommand.StopChannel(channel, "", true, false)));
        }
    }

    /** A space that was suspended and has then left may still clear the mark. */
    void resume(ClusterCommand.ResumeMembership command) {
        Declarations declarations = new Declarations(session);
        Set<String> suspended = new TreeSet<>(declarations.space().get(SUSPCLUS));
        command.clusters().stream()
                .filter(cluster -> !suspended.contains(cluster))
                .forEach(cluster -> requireMember(declarations, cluster));
        receiversIn(command.clusters(), declarations)
                .filter(channel ->
                        statuses(channel).stream().anyMatch(status -> status.state() == ChannelStatus.State.STOPPED))
                .forEach(channel -> session.administer(new ChannelCommand.StartChannel(channel)));
        suspended.removeIf(command.clusters()::contains);
        setSuspended(suspended);
    }

    private List<ChannelStatus> statuses(String pattern) {
        return session.administer(new ChannelCommand.InquireChannels(pattern)).channels();
    }

    private void requireMember(Declarations declarations, String cluster) {
        if (receiversIn(List.of(cluster), declarations).findAny().isEmpty()) {
            throw Repository.notIn(session.identity().name(), cluster);
        }
    }

    private void setSuspended(Set<String> clusters) {
        Definition change = Definition.of(ObjectKind.SPACE, "").with(SUSPCLUS, List.copyOf(clusters));
        session.administer(new ObjectCommand.Alter(change, false));
    }

    private static Stream<String> receiversIn(List<String> clusters, Declarations declarations) {
        return declarations
                .channels(ChannelType.CLUSRCVR)
                .filter(receiver -> !Collections.disjoint(declarations.clustersOf(receiver), clusters))
                .map(Definition::name);
    }
}
