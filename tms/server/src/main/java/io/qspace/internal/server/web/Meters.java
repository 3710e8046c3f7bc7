package io.qspace.internal.server.web;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.Measure.DiskMeasures;
import io.qspace.internal.port.Measure.DoubtMeasures;
import io.qspace.internal.port.Measure.QueueMeasures;
import io.qspace.internal.port.ReplicaCommand.MemberRole;
import io.qspace.internal.port.ReplicaCommand.MemberStatus;
import io.qspace.internal.port.ReplicaCommand.Members;
import io.qspace.internal.port.SpaceSession;
import java.lang.ref.Reference;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** One scrape. It has a registry of its own, so it shows what its user may see, and nothing that has been deleted. */
final class Meters {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private Meters(boolean up) {
        flag("up", Tags.empty(), up, "Whether the space is served");
    }

    static String ofAbsentSpace() {
        return new Meters(false).finish();
    }

    static String of(SpaceSession session) {
        Survey survey = Survey.of(session);
        Links links = Links.of(session);
        Tags space = Tags.of("space", survey.space().identity().name());
        Meters meters = new Meters(true);
        meters.addSpace(survey, space);
        survey.queues().stream()
                .filter(queue -> !QueueStatus.isTemporary(queue.name()))
                .forEach(queue -> meters.addQueue(queue, space));
        links.channels()
                .forEach(channel -> meters.addChannel(channel, survey.measures().time(), space));
        links.replicas().ifPresent(members -> meters.addReplicas(members, space));
        try {
            return meters.finish();
        } finally {
            // Micrometer holds the source of a timer weakly.
            Reference.reachabilityFence(survey);
        }
    }

    private void addSpace(Survey survey, Tags tags) {
        flag("delivery.paused", tags, survey.space().deliveryPaused(), "Whether delivery awaits qspace resume");
        DoubtMeasures doubt = survey.measures().inDoubt();
        gauge("in.doubt.branches", tags, doubt.branches(), "Prepared branches that wait for a decision");
        time("in.doubt.oldest.age", tags, doubt.oldest(), "How long the oldest of them has waited");
        DiskMeasures disk = survey.measures().disk();
        gauge("disk.used.bytes", tags, disk.logBytes(), "Size of the log");
        gauge("disk.free.bytes", tags, disk.freeBytes(), "Room left on the log's volume");
        FunctionTimer.builder(
                        "qspace.sync",
                        disk,
                        DiskMeasures::syncs,
                        log -> (double) log.syncTime().toNanos(),
                        TimeUnit.NANOSECONDS)
                .description("Syncs of the log")
                .tags(tags)
                .register(registry);
    }

    private void addQueue(Survey.Queue queue, Tags space) {
        Tags tags = space.and("queue", queue.name(), "role", labelOf(queue.role()));
        QueueMeasures measures = queue.measures();
        gauge("queue.depth", tags, measures.depth(), "Committed messages");
        queue.capacity().ifPresent(most -> gauge("queue.capacity", tags, most, "MAXDEPTH"));
        gauge("queue.size.bytes", tags, measures.bytes(), "Stored size of the messages");
        time("queue.oldest.age", tags, measures.oldest(), "How long the oldest message has been due");
        gauge("queue.consumers", tags, measures.readers(), "Sessions that have the queue open for input");
        flag("queue.paused", tags, queue.paused(), "Whether its consumers are paused");
        count("queue.arrived", tags, measures.flow().arrived(), "Messages enqueued or moved here");
        count("queue.left", tags, measures.flow().left(), "Messages consumed or otherwise removed");
        count("queue.retried", tags, measures.flow().retried(), "Messages put back by a rollback");
        count("queue.parked", tags, measures.flow().parked(), "Messages moved from here to an error queue");
    }

    private void addChannel(ChannelStatus channel, Instant now, Tags space) {
        Tags tags = space.and("channel", channel.channel(), "type", channel.type(), "peer", channel.peer());
        for (ChannelStatus.State state : ChannelStatus.State.values()) {
            flag("channel.state", tags.and("state", labelOf(state)), state == channel.state(), "1 for its state");
        }
        ChannelStatus.Progress progress = channel.progress();
        Duration lag = progress.oldest()
                .filter(now::isAfter)
                .map(oldest -> Duration.between(oldest, now))
                .orElse(Duration.ZERO);
        time("channel.lag", tags, lag, "How long the next message to be sent has waited");
        gauge("channel.waiting", tags, progress.waiting(), "Messages yet to be sent");
        gauge("channel.in.doubt", tags, progress.inDoubt(), "Messages sent and not confirmed");
        count("channel.messages", tags, channel.traffic().messages(), "Messages since the channel started");
    }

    private void addReplicas(Members members, Tags space) {
        gauge("replica.term", space, members.term(), "The number of the latest election");
        for (MemberStatus member : members.members()) {
            Tags tags = space.and("member", member.id());
            flag("replica.leader", tags, member.role() == MemberRole.LEADER, "Whether the member leads");
            flag("replica.silent", tags, member.role() == MemberRole.SILENT, "Whether it misses heartbeats");
            member.lag().ifPresent(lag -> gauge("replica.lag.entries", tags, lag, "Committed entries that it lacks"));
            member.silence().ifPresent(since -> time("replica.silence", tags, since, "Since it was last heard from"));
        }
    }

    private void count(String name, Tags tags, long count, String help) {
        Counter.builder("qspace." + name)
                .description(help)
                .tags(tags)
                .register(registry)
                .increment((double) count);
    }

    private void flag(String name, Tags tags, boolean value, String help) {
        gauge(name, tags, value ? 1 : 0, help);
    }

    private void time(String name, Tags tags, Duration value, String help) {
        gauge(name + ".seconds", tags, value.toMillis() / 1000.0, help);
    }

    private void gauge(String name, Tags tags, Number value, String help) {
        Gauge.builder("qspace." + name, () -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    private String finish() {
        try {
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private static String labelOf(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
