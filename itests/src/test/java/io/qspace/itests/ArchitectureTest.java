package io.qspace.itests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.qspace.api.Queues;
import io.qspace.coordinator.Coordinator;
import io.qspace.example.bank.Teller;
import io.qspace.internal.net.Attach;
import io.qspace.internal.replica.Member;
import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.se.QueueSpaceClient;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** One class from each module, from the bottom of the list up. */
    private static final List<Class<?>> MODULES = List.of(
            Queues.class,
            QueueSpaceClient.class,
            Attach.class,
            Member.class,
            Coordinator.class,
            QSpaceConnectionFactory.class,
            Teller.class);

    private static final JavaClasses ALL = new ClassFileImporter()
            .importUrls(MODULES.stream().map(ArchitectureTest::locationOf).toList());

    @Test
    void dependenciesPointDownTheListOfModules() {
        for (int i = 0; i < MODULES.size() - 1; i++) {
            noClasses()
                    .that(inModulesOf(List.of(MODULES.get(i))))
                    .should()
                    .dependOnClassesThat(inModulesOf(MODULES.subList(i + 1, MODULES.size())))
                    .check(ALL);
        }
    }

    @Test
    void theApiKnowsOnlyJavaJakartaAndJSpecify() {
        classes()
                .that(inModulesOf(List.of(Queues.class)))
                .should()
                .onlyDependOnClassesThat(
                        resideInAnyPackage("io.qspace.api", "java..", "jakarta..", "org.jspecify.annotations"))
                .check(ALL);
    }

    @Test
    void theCoreKnowsNoContainer() {
        noClasses()
                .that(inModulesOf(List.of(QueueSpaceClient.class)))
                .should()
                .dependOnClassesThat(resideInAnyPackage("jakarta..", "org.jboss..", "org.wildfly.."))
                .check(ALL);
    }

    @Test
    void theAdapterNeedsNoCoordinatorAndNoReplica() {
        noClasses()
                .that(inModulesOf(List.of(QSpaceConnectionFactory.class)))
                .should()
                .dependOnClassesThat(inModulesOf(List.of(Member.class, Coordinator.class)))
                .check(ALL);
    }

    @Test
    void messagingInJavaSeNeedsNoConnectorsApi() {
        noClasses()
                .that(resideInAnyPackage("io.qspace.jms..", "io.qspace.internal.jms.."))
                .should()
                .transitivelyDependOnClassesThat(resideInAnyPackage("jakarta.resource..", "jakarta.transaction.."))
                .check(ALL);
    }

    @Test
    void theExampleUsesOnlyThePublicApi() {
        classes()
                .that(inModulesOf(List.of(Teller.class)))
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(
                        "io.qspace.example..", "io.qspace.api", "java..", "javax.sql", "jakarta..", "org.jspecify.."))
                .check(ALL);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.qspace.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void noNativeTypeSharesASimpleNameWithJakartaMessaging() {
        List<String> messaging = namesIn(new ClassFileImporter().importPackages("jakarta.jms"));

        assertThat(messaging).contains("Message", "Queue");
        assertThat(namesIn(ALL.that(resideInAnyPackage("io.qspace.api", "io.qspace.se"))))
                .contains("Envelope")
                .doesNotContainAnyElementsOf(messaging);
    }

    private static List<String> namesIn(JavaClasses types) {
        return types.stream()
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.isEmpty() && !name.equals("package-info"))
                .toList();
    }

    private static DescribedPredicate<JavaClass> inModulesOf(List<Class<?>> members) {
        List<String> paths =
                members.stream().map(member -> locationOf(member).getPath()).toList();
        return DescribedPredicate.describe(
                "are in " + paths,
                type -> type.getSource()
                        .map(source -> paths.stream().anyMatch(source.getUri().toString()::contains))
                        .orElse(false));
    }

    private static URL locationOf(Class<?> member) {
        return member.getProtectionDomain().getCodeSource().getLocation();
    }
}
