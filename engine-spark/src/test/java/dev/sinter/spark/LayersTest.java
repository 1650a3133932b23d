package dev.sinter.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses MODULE = new ClassFileImporter()
            .importUrl(SparkSessions.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void packagesDependOnlyDownwards() {
        slices().matching("dev.sinter.(**)").should().beFreeOfCycles().check(MODULE);
    }

    @Test
    void applicationsSeeOneClass() {
        classes()
                .that()
                .resideInAPackage("dev.sinter.spark")
                .and()
                .arePublic()
                .should()
                .be(SparkSessions.class)
                .check(MODULE);
    }
}
