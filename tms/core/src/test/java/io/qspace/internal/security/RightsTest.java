package io.qspace.internal.security;

import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.security.Site.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RightsTest {
    private static final Envelope HELLO = Envelope.text("hello").nonPersistent();

    private final Site site = Site.trustingNames("""
            DEFINE QLOCAL(APP.IN)
            DEFINE QLOCAL(APP.OUT)
            DEFINE QLOCAL(VAULT)
            DEFINE TOPIC(NEWS) TOPICSTR('news')
            """);
    private final SpaceSession ann = site.as("ann");
    private final SpaceSession bob = site.as("bob");

    @Test
    void connectingPuttingBrowsingAndGettingEachNeedTheirRight() {
        site.call().as("cy").isRefused().hasMessageContaining("lacks CONNECT");
        assertDenied(() -> put(ann, "APP.IN"))
                .hasMessageContaining("SET AUTHREC PROFILE('APP.IN') OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(PUT)");
        assertDenied(() -> ann.administer(new Command.DescribeQueue("APP.IN")));
        site.grant("ann", "PUT", "APP.IN");
        put(ann, "APP.IN");
        put(ann, "queue://TEST/APP.IN");
        assertDenied(() -> put(ann, "queue://TEST/VAULT"));
        assertDenied(() -> ann.openBrowser("APP.IN", Match.any()));

        site.grant("ann", "BROWSE", "APP.IN");
        QueueReader browser = ann.openBrowser("APP.IN", Match.any());
        assertThat(browser.browse()).isPresent();
        assertDenied(() -> browser.get(AUTO_COMMIT, Duration.ZERO));
        assertDenied(() -> ann.openReader("APP.IN", Match.any()));
        assertThat(site.space.depth("APP.IN")).isEqualTo(2);
    }

    @Test
    void aRightThatIsTakenAwayIsGoneFromOpenReadersToo() {
        site.grant("ann", "GET,PUT", "APP.IN");
        put(ann, "APP.IN");
        QueueReader reader = ann.openReader("APP.IN", Match.any());
        assertThat(reader.claim(Duration.ZERO)).isPresent();

        site.ok("DELETE AUTHREC PROFILE(APP.IN) OBJTYPE(QUEUE) PRINCIPAL('ann')");

        assertDenied(() -> reader.accept(AUTO_COMMIT));
        assertThat(site.space.available("APP.IN")).containsExactly("hello");
    }

    @Test
    void eachEntityHasItsMostSpecificProfileAndAUserHasAllThatItsGroupsHave() {
        site.grant("ann", "PUT", "**");
        site.grant("ann", "NONE", "APP.*");
        site.grant("ann", "BROWSE", "APP.I?");
        put(ann, "VAULT");
        assertDenied(() -> put(ann, "APP.IN"));
        assertDenied(() -> put(ann, BuiltIns.COMMAND_QUEUE));
        assertDenied(() -> put(ann, BuiltIns.ERROR_QUEUE));

        site.ok("""
                DEFINE USER('ann') GROUPS('apps')
                SET AUTHREC PROFILE('APP.**') OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT)
                """);
        put(ann, "APP.IN");
        assertThat(site.ok("DISPLAY ENTAUTH PRINCIPAL('ann') OBJTYPE(QUEUE) OBJNAME(APP.IN)"))
                .contains("AUTHLIST(BROWSE,PUT)");
    }

    @ParameterizedTest
    @CsvSource({"A.*, A.B, A.B.C", "A.**, A, AB", "A.**.Z, A.B.C.Z, A.B.Z.C", "**.Z, Z, AZ", "A*, AB, A.B", "A?, AB, A"
    })
    void genericProfiles(String profile, String inside, String outside) {
        assertThat(Profile.ofObjects(profile).covers(inside)).isTrue();
        assertThat(Profile.ofObjects(profile).covers(outside)).isFalse();
    }

    @Test
    void theRightOnAnAliasIsTheOneThatCounts() {
        site.ok("DEFINE QALIAS(DEPOSIT) TARGET(VAULT)\nDEFINE QREMOTE(HERE) RQMNAME(TEST)");
        site.grant("ann", "PUT", "DEPOSIT");
        site.ok("SET AUTHREC PROFILE(HERE) OBJTYPE(RQMNAME) PRINCIPAL('ann') AUTHADD(PUT)");

        put(ann, "DEPOSIT");
        assertDenied(() -> put(ann, "VAULT"));
        assertDenied(() -> put(ann, "queue://HERE/VAULT"));
        assertDenied(() -> put(ann, "queue://ELSEWHERE/DEPOSIT")).hasMessageContaining("RQMNAME");
    }

    @Test
    void nobodyHasTheSpaceOrAServiceWriteWhereTheyMayNot() {
        site.grant("ann", "PUT", "APP.*");
        site.grant("ann", "PUT", BuiltIns.COMMAND_QUEUE);
        site.grant("bob", "GET", "APP.IN");
        assertDenied(() -> ann.put("APP.IN", HELLO.replyTo("VAULT"), AUTO_COMMIT));
        assertDenied(() -> ann.put("APP.IN", HELLO.failTo("topic://news"), AUTO_COMMIT));
        assertDenied(() -> ann.put("APP.IN", HELLO.replyTo(BuiltIns.COMMAND_QUEUE), AUTO_COMMIT));
        assertDenied(() -> ann.putOrPark("NO.SUCH.QUEUE", HELLO, AUTO_COMMIT));

        ann.put("APP.IN", HELLO.failTo("APP.OUT"), AUTO_COMMIT);
        bob.begin();
        QueueReader reader = bob.openReader("APP.IN", Match.any());
        assertThat(reader.get(Scope.LOCAL, Duration.ZERO)).isPresent();
        assertDenied(() -> reader.reject(Envelope.text("forged")));
        site.grant("bob", "PUT", "APP.OUT");
        reader.reject(Envelope.text("no funds"));
        bob.rollback();

        assertThat(site.space.available("APP.OUT")).containsExactly("no funds");
        assertThat(site.space.depth(BuiltIns.ERROR_QUEUE)).isZero();
    }

    @Test
    void creatingAQueueByUsingItNeedsTheRightToCreate() {
        SpaceSession creating = site.call().as("ann").autoCreating().open();
        site.grant("ann", "PUT", "APP.**");
        put(creating, "APP.IN");
        creating.administer(new Command.DeclareQueue("APP.IN"));
        assertDenied(() -> put(creating, "APP.NEW"));
        assertDenied(() -> creating.put("APP.IN", HELLO.replyTo("APP.NEW"), AUTO_COMMIT));
        assertDenied(() -> creating.administer(new Command.DescribeQueue("APP.NEW")));
        assertDenied(() -> ann.administer(new Command.DeclareQueue("APP.NEW")));

        site.grant("ann", "CRT", "APP.**");
        put(creating, "APP.NEW");
        assertThat(site.space.depth("APP.NEW")).isOne();
    }

    @Test
    void aTemporaryQueueTakesAnyonesRepliesAndOnlyItsMakerReadsIt() {
        String queue =
                ann.administer(new Command.CreateTemporaryQueue()).definition().name();
        site.grant("bob", "ALL", "**");

        put(bob, queue);
        assertDenied(() -> bob.openBrowser(queue, Match.any()));
        assertDenied(() -> bob.administer(new TopicCommand.Subscribe(queue, "", "", false, false, "")));
        assertThat(get(site.as("ann"), queue)).isEqualTo("hello");
    }

    @Test
    void aDynamicQueueIsItsMakersAndAPermanentOneStaysSo() {
        site.ok("DEFINE QMODEL(BRIEF)\nDEFINE QMODEL(LASTING) DEFTYPE(PERMDYN)");
        assertDenied(() -> make("BRIEF", "AMQ.*"));
        site.grant("ann", "GET", "BRIEF");
        site.grant("ann", "GET", "LASTING");
        assertDenied(() -> make("BRIEF", "PAYMENTS"));
        String brief = make("BRIEF", "AMQ.*");
        put(ann, brief);
        assertDenied(() -> put(bob, brief));

        String lasting = make("LASTING", "AMQ.*");
        site.space.killAndRestart();
        put(site.as("ann"), lasting);
        site.as("ann").administer(new ObjectCommand.Delete(ObjectKind.LOCAL_QUEUE, lasting, true, false));
        assertThat(site.dump()).doesNotContain(lasting);
    }

    @Test
    void aRightOnATopicObjectReachesAllBelowIt() {
        site.ok("SET AUTHREC PROFILE(NEWS) OBJTYPE(TOPIC) PRINCIPAL('ann') AUTHADD(PUB,SUB)");
        String queue = subscribe(ann, "news/#", "");
        ann.publish("news/sport", HELLO, "", AUTO_COMMIT);

        assertThat(get(ann, queue)).isEqualTo("hello");
        assertDenied(() -> ann.publish("newsletter", HELLO, "", AUTO_COMMIT));
        assertDenied(() -> put(bob, "topic://news"));
        assertDenied(() -> subscribe(ann, "#", ""));
        assertDenied(() -> subscribe(ann, "+/sport", ""));
        assertDenied(() -> put(ann, queue));
    }

    @Test
    void aSubscriptionIsItsMakersUnlessAnotherMayResumeIt() {
        site.ok("""
                SET AUTHREC PROFILE(NEWS) OBJTYPE(TOPIC) PRINCIPAL('ann') AUTHADD(SUB)
                SET AUTHREC PROFILE(NEWS) OBJTYPE(TOPIC) PRINCIPAL('bob') AUTHADD(SUB)
                """);
        String queue = subscribe(ann, "news", "anns");
        ann.close();

        assertDenied(() -> bob.openReader(queue, Match.any()));
        assertDenied(() -> subscribe(bob, "news/other", "anns"));
        assertDenied(() -> bob.administer(new ObjectCommand.Delete(ObjectKind.SUBSCRIPTION, "anns", true, false)));
        site.ok("SET AUTHREC PROFILE(NEWS) OBJTYPE(TOPIC) PRINCIPAL('bob') AUTHADD(RESUME)");
        assertThat(subscribe(bob, "news", "anns")).isEqualTo(queue);

        site.ok("DEFINE SUB(ARCHIVE) TOPICSTR('news') DEST(VAULT)");
        assertDenied(() -> subscribe(bob, "news/other", "ARCHIVE"));
    }

    @Test
    void queuesCanBeAdministeredByRight() {
        Site.refused(ann, "CLEAR QLOCAL(APP.IN)");
        Site.refused(ann, "DISPLAY QMGR");
        site.grant("ann", "ALL,CRT", "APP.**");
        site.ok("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(INQ)");

        assertThat(Site.ok(ann, """
                        DEFINE QLOCAL(APP.NEW) BOQNAME(APP.OUT)
                        DEFINE QALIAS(APP.ALIAS) TARGET(APP.NEW)
                        ALTER QLOCAL(APP.IN) MAXDEPTH(7)
                        CLEAR QLOCAL(APP.IN)
                        DELETE QLOCAL(APP.IN)
                        DISPLAY QMGR DESCR
                        DISPLAY QLOCAL(*)
                        """)).contains("QUEUE(APP.OUT)").doesNotContain("VAULT");
        Site.refused(ann, "DISPLAY QLOCAL(VAULT)");
        Site.refused(ann, "DISPLAY AUTHREC");
        assertDenied(() -> ann.administer(
                new Command.DefineQueue(QueueDefinition.named("APP.OUT").errorQueue("VAULT"))));
        assertDenied(() -> ann.administer(
                new MessageCommand.EditMessages("APP.OUT", Selection.ALL, new MessageCommand.MoveTo("VAULT"))));
        assertDenied(() -> ann.administer(new MessageCommand.ListMessages("VAULT", Selection.ALL, 0)));
        assertDenied(() -> ann.openBrowser(BuiltIns.AUDIT_QUEUE, Match.any()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DEFINE QALIAS(APP.BACKDOOR) TARGET(VAULT)",
                "DEFINE QALIAS(APP.BACKDOOR) LIKE(DEPOSIT)",
                "DEFINE QALIAS(APP.BACKDOOR) TARGET(APP.IN) TARGTYPE(TOPIC)",
                "DEFINE QREMOTE(APP.BACKDOOR) RNAME(VAULT)",
                "ALTER QLOCAL(APP.IN) BOQNAME(VAULT)",
                "ALTER QLOCAL(APP.IN) INITQ(VAULT)",
                "ALTER QLOCAL(APP.IN) THRCMD('/opt/pay/run')",
                "DEFINE QMODEL(APP.MODEL) NPTHRCMD('/opt/pay/run')",
                "ALTER QLOCAL(APP.IN) USAGE(XMITQ)",
                "DEFINE SUB(MINE) TOPICSTR('news') DEST(APP.IN)",
                "DEFINE TOPIC(APP.MINE) TOPICSTR('news/secret')",
                "DEFINE USER('ann') GROUPS('mqm')",
                "SET AUTHREC PROFILE(VAULT) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(GET)",
                "SET CHLAUTH(*) TYPE(ADDRESSMAP) ADDRESS(*) MCAUSER('mqm')",
                "ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) MCAUSER('mqm')",
                "ALTER QMGR DEADQ(APP.IN)"
            })
    void noRecordLetsAUserGainRights(String command) {
        site.ok("DEFINE QALIAS(DEPOSIT) TARGET(VAULT)");
        site.grant("ann", "ALL,CRT", "APP.**");
        site.grant("ann", "DSP", "**");
        for (String type : new String[] {"QMGR", "TOPIC", "CHANNEL"}) {
            site.ok("SET AUTHREC PROFILE('**') OBJTYPE(%s) PRINCIPAL('ann') AUTHADD(ALL,CRT)".formatted(type));
        }
        String before = site.dump();

        assertThat(Site.refused(ann, command)).contains("AMQ8135E");
        assertThat(site.dump()).isEqualTo(before);
    }

    @Test
    void aCommandWithNoRuleIsForAdministrators() {
        site.ok("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(ALL)");

        assertDenied(() -> ann.administer(new Command.Backup("/unused"))).hasMessageContaining("Only an administrator");
        assertDenied(() -> ann.administer(new Command.Verify()));
        assertDenied(() -> bob.administer(new Command.ResumeDelivery()));
        assertThat(ann.administer(new Command.ResumeDelivery()).deliveryPaused())
                .isFalse();
    }

    private String make(String model, String name) {
        return ann.administer(new ObjectCommand.CreateDynamicQueue(model, name))
                .definition()
                .name();
    }

    private static String subscribe(SpaceSession session, String topic, String name) {
        return session.administer(new TopicCommand.Subscribe(topic, name, "", !name.isEmpty(), false, ""))
                .definition()
                .name();
    }

    private static void put(SpaceSession session, String address) {
        session.put(address, HELLO, AUTO_COMMIT);
    }

    private static String get(SpaceSession session, String queue) {
        try (QueueReader reader = session.openReader(queue, Match.any())) {
            return reader.get(AUTO_COMMIT, Duration.ZERO).orElseThrow().text();
        }
    }
}
