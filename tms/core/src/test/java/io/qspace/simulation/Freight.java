package io.qspace.simulation;

import static io.qspace.internal.model.ChannelSettings.CLUSTER_QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding.Intent;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.Transit;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** The model of one sending channel, and the work of its agent. Its messages include the first ones, which are in doubt. */
record Freight(List<String> messages, int inDoubt, long sequence, boolean stopped) {
    static final Freight NONE = new Freight(List.of(), 0, 0, false);

    private static final ChannelSettings CHANNEL =
            new ChannelSettings(ChannelType.CLUSSDR, Definition.of(ObjectKind.CHANNEL, "OUT"));
    private static final SpaceIdentity PEER = new SpaceIdentity("PEER", new UUID(1, 2), new UUID(3, 4));
    private static final Transit TRANSIT = new Transit("PEER", "Q", List.of(), "OUT", "", Transit.Binding.FIXED);

    static String of(Dock dock, List<String> waiting) {
        ChannelStatus status = dock.statusAtRest(CHANNEL).get(0);
        return describe(
                waiting,
                status.progress().inDoubt(),
                status.progress().sequence(),
                status.state() == ChannelStatus.State.STOPPED);
    }

    String describe() {
        return describe(messages.subList(inDoubt, messages.size()), inDoubt, sequence, stopped);
    }

    void step(Dock dock, Random random, Timeline timeline) {
        if (random.nextInt(8) == 0) {
            become(new Freight(messages, inDoubt, sequence, !stopped), timeline);
            dock.amend(CHANNEL.name(), standing -> standing.with(stopped ? Intent.NONE : Intent.STOPPED));
        } else if (messages.isEmpty() || random.nextInt(3) == 0) {
            send(dock, Long.toHexString(random.nextLong()), timeline);
        } else if (inDoubt == 0) {
            prepare(dock, Math.min(messages.size(), 1 + random.nextInt(2)), timeline);
        } else {
            boolean landed = random.nextInt(3) != 0;
            int gone = landed ? inDoubt : 0;
            become(new Freight(messages.subList(gone, messages.size()), 0, sequence + gone, stopped), timeline);
            dock.settle(CHANNEL.name(), landed);
        }
    }

    private void send(Dock dock, String text, Timeline timeline) {
        List<String> more = Stream.concat(messages.stream(), Stream.of(text)).toList();
        timeline.add(model -> model.freight = new Freight(more, inDoubt, sequence, stopped));
        try {
            dock.send(TRANSIT, Envelope.text(text), CLUSTER_QUEUE, Scope.AUTO_COMMIT);
            timeline.acknowledge();
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DISK_FULL) {
                throw e;
            }
            timeline.retract();
        }
    }

    private void prepare(Dock dock, int size, Timeline timeline) {
        try (Dock.Loader loader = dock.openLoader(CHANNEL)) {
            assertThat(loader.load(new Dock.Limits(size, 1 << 20, Duration.ZERO, 1 << 20), Duration.ZERO))
                    .map(cargo -> cargo.message().text())
                    .isEqualTo(messages.subList(0, size));
        }
        become(new Freight(messages, size, sequence, stopped), timeline);
        dock.prepare(new ChannelPosition(CHANNEL.name(), PEER, sequence + size, 1));
    }

    private static void become(Freight next, Timeline timeline) {
        timeline.add(model -> model.freight = next);
        timeline.acknowledge();
    }

    private static String describe(List<String> waiting, long inDoubt, long sequence, boolean stopped) {
        return "channel at %d, stopped %b, with %d in doubt before %s".formatted(sequence, stopped, inDoubt, waiting);
    }
}
