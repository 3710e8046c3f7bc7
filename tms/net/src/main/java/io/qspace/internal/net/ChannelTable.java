package io.qspace.internal.net;

import static io.qspace.internal.model.ClientChannelAttributes.CLNTWGHT;
import static io.qspace.internal.model.ClientChannelAttributes.CONNAME;
import static io.qspace.internal.model.ClientChannelAttributes.QMNAME;
import static io.qspace.internal.model.TlsAttributes.SSLCIPH;
import static io.qspace.internal.model.TlsAttributes.SSLPEER;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.memory.MemorySpace;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.mqsc.Catalog;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** The addresses behind {@code qspace:channels:FILE}: an MQSC script of CLNTCONN definitions, like MQ's client table. */
final class ChannelTable {
    static final String PREFIX = "channels:";

    private ChannelTable() {}

    /** Those with no weight come first, by name. The others follow at random, each as likely to lead as it is heavy. */
    static List<TcpSpace.Way> waysOf(SpaceUrl url) {
        List<Definition> channels = read(url).stream()
                .filter(each -> !each.get(CONNAME).isBlank())
                .filter(each -> url.channel().map(each.name()::equals).orElse(true))
                .filter(each -> url.name().map(each.get(QMNAME).strip()::equals).orElse(true))
                .toList();
        if (channels.isEmpty()) {
            throw invalid(url, "no CLNTCONN channel with a CONNAME fits it; check its name and channel options");
        }
        Map<String, Double> places = channels.stream().collect(Collectors.toMap(Definition::name, ChannelTable::draw));
        return channels.stream()
                .sorted(Comparator.comparing((Definition each) -> places.getOrDefault(each.name(), 0.0))
                        .thenComparing(Definition::name))
                .flatMap(each -> {
                    Shield shield = Shield.ofClient(url.tls().orAsIn(each.get(SSLCIPH), each.get(SSLPEER)));
                    return Endpoint.ofConnectionName(each.get(CONNAME)).stream()
                            .map(endpoint -> new TcpSpace.Way(endpoint, each.name(), shield));
                })
                .toList();
    }

    private static double draw(Definition channel) {
        long weight = channel.get(CLNTWGHT);
        return weight == 0 ? -1 : ThreadLocalRandom.current().nextExponential() / weight;
    }

    /** The script runs in a space of its own, so that LIKE, ALTER and defaults mean what they do anywhere. */
    private static List<Definition> read(SpaceUrl url) {
        try (InputStream file = Files.newInputStream(Path.of(url.location().substring(PREFIX.length())));
                MemorySpace scratch = new MemorySpace();
                Space space = Space.open(SpaceUrl.parse(scratch.url()));
                SpaceSession session = space.openSession(Caller.ofSpace("table"))) {
            Report report = Report.of(ScriptText.of(file), session);
            if (!report.problems().isEmpty()) {
                throw invalid(url, "its file has an error. " + report.problems().get(0));
            }
            return Catalog.definitions(session, ObjectKind.CLIENT_CHANNEL);
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw invalid(url, "its file cannot be read (" + e + "); check the path");
        }
    }

    private static QSpaceException invalid(SpaceUrl url, String problem) {
        return new QSpaceException(Reason.INVALID_URL, "Cannot use URL '%s': %s".formatted(url, problem));
    }
}
