package io.qspace.internal.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DumpTest {
    private final Console console = new Console();

    @Test
    void aScriptInTheFormOfDmpmqcfgLoadsAndLoadsAgain() {
        String script = Console.resource("configuration.mqsc");
        console.ok(script);
        String first = console.dump();

        console.ok(script);

        assertThat(console.dump()).isEqualTo(first);
        assertThat(console.one("QL(PAY.IN)")).containsEntry("MAXDEPTH", "20000").containsEntry("TRIGGER", "YES");
        assertRecreated();
    }

    @Test
    void onlyValuesThatAskForSomethingGetAWarning() {
        String script = Console.resource("configuration.mqsc");

        assertThat(console.ok(
                        script.substring(script.indexOf("DEFINE QLOCAL('PAY.IN')"), script.indexOf("DEFINE QMODEL"))))
                .doesNotContain("Warning");
    }

    @Test
    void aNewSpaceHasNothingToDump() {
        assertThat(console.dump().lines()).singleElement().asString().startsWith("* ");
    }

    @Test
    void changedDefaultsDoNotLeakIntoOlderObjects() {
        console.ok("""
                DEFINE QLOCAL(OLDER)
                DEFINE CHANNEL(OLDER) CHLTYPE(SVRCONN)
                ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(1) MONQ(HIGH)
                ALTER CHANNEL(SYSTEM.DEF.SVRCONN) CHLTYPE(SVRCONN) DISCINT(6000) MCAUSER('nobody')
                """);

        assertRecreated();
    }

    @Test
    void whatOnlyTheApiCanSayIsDumpedExactly() {
        String name = "zahlungs-eingänge." + "x".repeat(100);
        String text = "one\\ 'two' ‘three’)\nDELETE QLOCAL(A) +\r\t\u202E";
        console.space.define(QueueDefinition.named(name));
        try (SpaceSession session = console.space.session()) {
            Catalog.alter(
                    session,
                    new Definition(ObjectKind.LOCAL_QUEUE, name, Map.of("DESCR", text, "THRHIGH", "10b")),
                    false);
        }
        console.ok("ALTER QLOCAL('" + name + "') MAXDEPTH(5)");

        assertThat(assertRecreated().one("QL('" + name + "')"))
                .containsEntry("DESCR", text)
                .containsEntry("MAXDEPTH", "5");
        assertThat(console.ok("DISPLAY QLOCAL('zahl*') DESCR")).contains(")?DELETE");
    }

    @Test
    void whatEndsWithItsConnectionIsLeftOutAndADurableSubscriptionWorksAgain() {
        Console copy = new Console();
        try (SpaceSession client = console.space.session()) {
            console.ok("DEFINE QMODEL(KEEP) DEFTYPE(PERMDYN)");
            client.administer(new Command.CreateTemporaryQueue());
            client.administer(new ObjectCommand.CreateDynamicQueue("SYSTEM.DEFAULT.MODEL.QUEUE", "FLEETING.*"));
            client.administer(new ObjectCommand.CreateDynamicQueue("KEEP", "KEPT"));
            client.administer(new TopicCommand.Subscribe("news", "passing", "", false, true, ""));
            client.administer(new TopicCommand.Subscribe("news", "app:lasting", "urgent", true, false, "app"));

            assertThat(console.dump()).doesNotContain("SYSTEM.", "FLEETING", "passing");
            copy.ok(console.dump());
        }
        copy.space.put("topic://news", Envelope.text("first").property("urgent", true));
        copy.ok(console.dump());

        try (SpaceSession client = copy.space.session()) {
            assertThat(client.administer(
                                    new TopicCommand.Subscribe("news", "app:lasting", "urgent", true, false, "app"))
                            .depth())
                    .isOne();
        }
        assertThat(copy.one("QL(KEPT)")).isEqualTo(console.one("QL(KEPT)"));
    }

    @Test
    void aSecretIsLeftOutWithANote() {
        console.ok("DEFINE CHANNEL(C) CHLTYPE(SDR) PASSWORD('hunter2')");

        assertThat(console.dump()).contains("* PASSWORD is a secret").doesNotContain("hunter2", "PASSWORD(");
        assertThat(console.space.browse(Command.AUDIT_QUEUE))
                .isNotEmpty()
                .noneMatch(entry -> entry.text().contains("hunter2"));
    }

    @ParameterizedTest
    @EnumSource
    void everyDefaultIsAValueThatItsAttributeCanHave(ObjectKind kind) {
        assertThat(Schema.attributesOf(kind).values())
                .allSatisfy(attribute ->
                        assertThat(attribute.canonical(attribute.initial())).isEqualTo(attribute.initial()));
    }

    private Console assertRecreated() {
        Console copy = new Console();
        copy.ok(console.dump());
        for (ObjectType type : ObjectType.values()) {
            String what = type == ObjectType.QMGR ? "QMGR ALL" : type + "(*) ALL";
            assertThat(comparable(copy, what)).isEqualTo(comparable(console, what));
        }
        assertThat(copy.display("CHLAUTH(*)")).isEqualTo(console.display("CHLAUTH(*)"));
        assertThat(copy.display("AUTHREC")).isEqualTo(console.display("AUTHREC"));
        return copy;
    }

    /** Leaves out what each space makes up for itself. */
    private static List<String> comparable(Console space, String what) {
        List<Map<String, String>> objects = space.display(what);
        objects.forEach(fields -> fields.keySet().removeAll(List.of("QMID", "CURDEPTH")));
        return objects.stream()
                .map(fields -> fields.toString().replaceAll("SYSTEM\\.MANAGED\\.[^,}]*", "managed"))
                .toList();
    }
}
