package io.qspace.internal.security;

import io.qspace.internal.port.Authority;
import io.qspace.internal.port.MessageCommand;

/** What the commands on messages ask of a user who is no administrator. */
record MessageRules(Rights rights) {
    /** A search of the whole space needs no right, and finds only what its user could browse. */
    void check(MessageCommand command) {
        if (command instanceof MessageCommand.ListMessages list) {
            requireToBrowse(list.queue());
        } else if (command instanceof MessageCommand.ReadMessages read) {
            requireToBrowse(read.queue());
        } else if (command instanceof MessageCommand.ListFailures list) {
            requireToBrowse(list.queue());
        } else if (command instanceof MessageCommand.EditMessages edit) {
            edit(edit);
        } else if (command instanceof MessageCommand.DryRun dryRun) {
            edit(dryRun.edit());
        } else if (!(command instanceof MessageCommand.Locate)) {
            throw rights.onlyAdministratorsMay("import messages, since those name their own senders");
        }
    }

    MessageCommand.Sightings visibleIn(MessageCommand.Sightings all) {
        return new MessageCommand.Sightings(all.sightings().stream()
                .filter(each -> rights.has(Authority.BROWSE, Rights.QUEUE, each.queue())
                        || rights.has(Authority.GET, Rights.QUEUE, each.queue()))
                .toList());
    }

    private void requireToBrowse(String queue) {
        new Destinations(rights).requireToRead(Authority.BROWSE, queue);
    }

    private void edit(MessageCommand.EditMessages command) {
        Destinations destinations = new Destinations(rights);
        destinations.requireToRead(Authority.GET, command.queue());
        if (command.edit() instanceof MessageCommand.MoveTo move) {
            destinations.requireToPointAt(move.queue());
        } else if (command.edit() instanceof MessageCommand.Replay replay) {
            replay.origins().forEach(destinations::requireToPointAt);
        } else if (!(command.edit() instanceof MessageCommand.Remove)) {
            destinations.requireToPointAt(command.queue());
        }
    }
}
