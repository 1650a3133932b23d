package dev.sinter.connect;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses SERVER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/sinter/connect/proto/"))
            .importPackages("dev.sinter.connect");

    @Test
    void packagesFormNoCircle() {
        slices().matching("dev.sinter.(**)").should().beFreeOfCycles().check(SERVER);
    }

    @Test
    void translationKnowsNothingOfTheTransport() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.sinter.connect", "dev.sinter.connect.service", "dev.sinter.connect.error")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.grpc..", "io.netty..")
                .check(SERVER);
    }

    /** In the library's jar these have other names. */
    @Test
    void usesNoLibraryOfTheEngine() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.antlr..", "org.codehaus..", "io.airlift..", "com.fasterxml..", "dev.sinter.shaded..")
                .check(SERVER);
    }
}
