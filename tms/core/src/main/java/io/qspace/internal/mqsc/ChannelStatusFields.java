package io.qspace.internal.mqsc;

import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What DISPLAY CHSTATUS shows, by MQ's keywords where it has them. */
final class ChannelStatusFields {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ISO_LOCAL_DATE;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH.mm.ss");

    private static final List<Column> COLUMNS = List.of(
            new Column("CHANNEL", Shape.TEXT, ChannelStatus::channel),
            new Column("CHLTYPE", Shape.WORD, ChannelStatus::type),
            new Column("STATUS", Shape.WORD, ChannelStatus::state),
            new Column("CONNAME", Shape.TEXT, ChannelStatus::address),
            new Column("RQMNAME", Shape.TEXT, ChannelStatus::peer),
            new Column("LASTERR", Shape.TEXT, ChannelStatus::lastError),
            new Column("XMITQ", Shape.TEXT, status -> status.progress().transmissionQueue()),
            new Column("LSTSEQNO", Shape.NUMBER, status -> status.progress().sequence()),
            new Column(
                    "CURSEQNO",
                    Shape.NUMBER,
                    status -> status.progress().sequence() + status.progress().inDoubt()),
            new Column("INDOUBT", Shape.WORD, status -> status.progress().inDoubt() > 0 ? "YES" : "NO"),
            new Column("CURMSGS", Shape.NUMBER, status -> status.progress().inDoubt()),
            new Column("XQMSGSA", Shape.NUMBER, status -> status.progress().waiting()),
            new Column(
                    "MSGAGE",
                    Shape.NUMBER,
                    status -> secondsSince(status.progress().oldest())),
            new Column("MSGS", Shape.NUMBER, status -> status.traffic().messages()),
            new Column("BATCHES", Shape.NUMBER, status -> status.traffic().batches()),
            new Column("BYTES", Shape.NUMBER, status -> status.traffic().bytes()),
            new Column("FAILURES", Shape.NUMBER, status -> status.traffic().failures()),
            new Column("LSTMSGDA", Shape.TEXT, status -> format(status.traffic().lastBatch(), DATE)),
            new Column("LSTMSGTI", Shape.TEXT, status -> format(status.traffic().lastBatch(), TIME)),
            new Column("RETRYTI", Shape.TEXT, status -> format(status.traffic().nextAttempt(), TIME)));

    static final View VIEW = new View(
            Answer.of(8417, "Display Channel Status details."),
            List.of(),
            List.of("CHANNEL", "CHLTYPE", "STATUS"),
            List.of("CONNAME", "RQMNAME", "XMITQ", "INDOUBT", "XQMSGSA", "LASTERR"),
            COLUMNS.stream().collect(Collectors.toMap(Column::name, Column::shape)),
            List.of(
                    "BATCHSZ",
                    "BUFSRCVD",
                    "BUFSSENT",
                    "BYTSRCVD",
                    "BYTSSENT",
                    "CHSTADA",
                    "CHSTATI",
                    "CURLUWID",
                    "HBINT",
                    "JOBNAME",
                    "LOCLADDR",
                    "LONGRTS",
                    "LSTLUWID",
                    "MCASTAT",
                    "MCAUSER",
                    "NETTIME",
                    "NPMSPEED",
                    "RAPPLTAG",
                    "SHORTRTS",
                    "SSLCIPH",
                    "SSLPEER",
                    "STOPREQ",
                    "SUBSTATE",
                    "XBATCHSZ",
                    "XQTIME"),
            report -> Map.of());

    private record Column(String name, Shape shape, Function<ChannelStatus, Object> value) {}

    private ChannelStatusFields() {}

    static List<Map<String, String>> of(SpaceSession session, String pattern) {
        return session.administer(new ChannelCommand.InquireChannels(pattern)).channels().stream()
                .map(ChannelStatusFields::of)
                .toList();
    }

    private static Map<String, String> of(ChannelStatus status) {
        Map<String, String> fields = new TreeMap<>();
        COLUMNS.forEach(
                column -> fields.put(column.name(), column.value().apply(status).toString()));
        return fields;
    }

    private static long secondsSince(Optional<Instant> time) {
        return time.map(then ->
                        Math.max(0, Duration.between(then, Instant.now()).toSeconds()))
                .orElse(0L);
    }

    private static String format(Optional<Instant> time, DateTimeFormatter form) {
        return time.map(then -> form.format(then.atZone(ZoneId.systemDefault())))
                .orElse("");
    }
}
