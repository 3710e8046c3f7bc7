package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.security.SpaceFacts;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Shows the checks of access what they need of an engine. */
record EngineFacts(Engine engine, Definitions definitions) implements SpaceFacts {
    @Override
    public String name() {
        return engine.identity().name();
    }

    @Override
    public long edition() {
        return definitions.accessEdition();
    }

    @Override
    public <T> T atOneMoment(Supplier<T> reading) {
        return engine.guard.call(reading::get);
    }

    @Override
    public List<Definition> all(ObjectKind kind) {
        return atOneMoment(
                () -> definitions.ofKind(kind).map(Stored::definition).toList());
    }

    @Override
    public Optional<Definition> find(ObjectKind kind, String name) {
        return definitions.named(kind, name).map(Stored::definition);
    }

    @Override
    public boolean isThisSpace(String space) {
        // Every space has an error queue, and the name leads to this one's or it does not.
        return space.isEmpty()
                || space.equals(name())
                || routeTo(Address.ofQueue(space, BuiltIns.ERROR_QUEUE).uri())
                        .filter(route -> route instanceof Route.ToQueue here
                                && here.queue().name().equals(BuiltIns.ERROR_QUEUE))
                        .isPresent();
    }

    @Override
    public Optional<String> queueAt(String address) {
        Route route = routeTo(address).orElse(null);
        if (route instanceof Route.ToSpace away) {
            return Optional.of(away.transit().queue());
        }
        return route instanceof Route.ToQueue here ? Optional.of(here.queue().name()) : Optional.empty();
    }

    @Override
    public List<Definition> topicsAbove(String topic) {
        return definitions.topics().nodesAbove(topic);
    }

    @Override
    public String topicOf(Definition subscription) {
        return definitions.topicOf(subscription);
    }

    @Override
    public Optional<String> ownerOf(BranchId branch) {
        return atOneMoment(() -> engine.branches.ownerOf(branch));
    }

    @Override
    public Optional<String> ownerOf(UnitId unit) {
        return atOneMoment(() -> engine.units.ownerOf(unit.value()));
    }

    private Optional<Route> routeTo(String address) {
        try {
            return Optional.of(engine.routes.check(address));
        } catch (QSpaceException leadsNowhere) {
            return Optional.empty();
        }
    }
}
