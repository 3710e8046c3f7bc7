package io.qspace.internal.server.doctor;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A Payara domain's own server, whose recovery needs four things that it lacks as shipped. */
final class Payara implements ApplicationServer {
    private final Path file;
    private final Xml domain;
    private final Xml config;
    private final SystemProperties properties;

    Payara(Path file, Xml domain, Map<String, String> given) {
        this.file = file;
        this.domain = domain;
        this.config = domain.all("config")
                .filter(each -> each.get("name").equals("server-config"))
                .findFirst()
                .orElse(domain);
        this.properties = new SystemProperties()
                .with(given)
                .with(config.pairs("system-property"))
                .withOptionsIn(config.all("jvm-options").map(Xml::text));
    }

    @Override
    public List<Check> checks() {
        List<Xml> service = config.all("transaction-service").toList();
        return List.of(
                serverName(service),
                Check.of(
                        service.stream()
                                .anyMatch(each -> properties
                                        .resolve(each.get("automatic-recovery"))
                                        .equalsIgnoreCase("true")),
                        "Payara's recovery is on in " + file + ".",
                        "Payara's recovery is off in " + file
                                + ", so branches stay in doubt after a crash. Run asadmin set"
                                + " server.transaction-service.automatic-recovery=true"),
                Check.of(
                        service.stream().anyMatch(this::repeatsCommits),
                        "Payara repeats a commit that has failed.",
                        "Payara does not repeat a commit that has failed, and rolls its branch back at the next boot. Run"
                                + " asadmin set server.transaction-service.property.pending-txn-cleanup-interval=3"),
                Check.of(
                        properties.has("fish.payara.jts.RecoveryResynchTimeout", "0"),
                        "Payara's recovery waits for a space that is down.",
                        "Payara's recovery gives up on a space that is down. Run asadmin create-jvm-options"
                                + " -Dfish.payara.jts.RecoveryResynchTimeout=0"),
                Check.of(
                        hasPoolForRecovery(),
                        "Payara's recovery reaches the space through a pool.",
                        "Payara has no enabled XA pool of QSpace's, so its recovery misses the space's branches. Create"
                                + " the pools and resources of qspace.asadmin."));
    }

    @Override
    public List<Database> databases() {
        return domain.all("jdbc-connection-pool")
                .filter(pool -> pool.get("res-type").equals("javax.sql.XADataSource"))
                .flatMap(
                        pool -> Database.of(
                                pool.get("name"), pool.get("datasource-classname"), pool.pairs("property"), properties)
                                .stream())
                .toList();
    }

    @Override
    public Path usualSpace() {
        return file.resolveSibling("../qspace").normalize();
    }

    /** The default has the host's name, so it is a trap only where that changes or repeats, as in containers. */
    private Check serverName(List<Xml> service) {
        return service.stream()
                .map(each -> each.pairs("property").getOrDefault("xa-servername", ""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .map(name ->
                        new Check(Check.Verdict.OK, "Payara's node identifier is " + properties.resolve(name) + "."))
                .orElse(
                        Check.unchecked(
                                "Payara has the default node identifier. It comes from the host's name, which must then be"
                                        + " unique and never change. Otherwise run asadmin set server.transaction-service.property.xa-servername=NAME"));
    }

    private boolean repeatsCommits(Xml service) {
        return properties
                .resolve(service.pairs("property").getOrDefault("pending-txn-cleanup-interval", ""))
                .matches("0*[1-9]\\d*");
    }

    /** A pool that names no transaction support has its adapter's, which is XA. */
    private boolean hasPoolForRecovery() {
        Set<String> disabled = domain.all("resource-ref")
                .filter(Payara::isDisabled)
                .map(reference -> reference.get("ref"))
                .collect(Collectors.toSet());
        Set<String> used = domain.all("connector-resource")
                .filter(resource -> !isDisabled(resource) && !disabled.contains(resource.get("jndi-name")))
                .map(resource -> resource.get("pool-name"))
                .collect(Collectors.toSet());
        return domain.all("connector-connection-pool")
                .anyMatch(pool -> used.contains(pool.get("name"))
                        && Set.of("", "XATransaction").contains(pool.get("transaction-support"))
                        && (pool.get("resource-adapter-name").contains("qspace")
                                || pool.get("connection-definition-name").startsWith("io.qspace.")));
    }

    private static boolean isDisabled(Xml element) {
        return element.get("enabled").equalsIgnoreCase("false");
    }
}
