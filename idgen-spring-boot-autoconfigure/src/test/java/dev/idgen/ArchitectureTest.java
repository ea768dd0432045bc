package dev.idgen;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.net.InetAddress;
import java.net.NetworkInterface;
import org.junit.jupiter.api.Test;

/** Imports point one way: auto-configuration, then integrations and ledgers, then strategies, then ledger and API. */
class ArchitectureTest {

    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.idgen");

    private static final String[] PLAIN_JAVA = {
        "dev.idgen", "dev.idgen.ledger", "dev.idgen.core", "dev.idgen.segment", "dev.idgen.snowflake", "dev.idgen.daily"
    };

    /** The annotation has to name its Hibernate generator. */
    @Test
    void theApiAndTheStrategiesArePlainJava() {
        classes()
                .that()
                .resideInAnyPackage(PLAIN_JAVA)
                .and()
                .areNotAnnotations()
                .should()
                .onlyDependOnClassesThat(resideInAPackage("java..")
                        .or(resideInAPackage("org.jspecify.."))
                        .or(resideInAnyPackage(PLAIN_JAVA)))
                .check(MAIN);
    }

    @Test
    void onlyTheAutoConfigurationKnowsItself() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.idgen.autoconfigure..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.idgen.autoconfigure..")
                .check(MAIN);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(equivalentTo(DistributedId.class), resideInAPackage("dev.idgen.hibernate"))
                .check(MAIN);
    }

    @Test
    void nothingAsksWhichHostOrProcessItIs() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(InetAddress.class, NetworkInterface.class, ProcessHandle.class)
                .check(MAIN);
    }
}
