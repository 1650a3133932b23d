package dev.sinter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import dev.sinter.command.Outcome;
import dev.sinter.command.Provenance;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the layers: each part of the engine may use only those below it. */
class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sinter");

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "dev.sinter." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void layersDependOnlyDownwards() {
        Architectures.layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("data")
                .definedBy(packages("types vector tree context spill source metrics transaction"))
                .layer("expressions")
                .definedBy(packages("expression plan aggregate window cast numeric datetime interpreter encoding"))
                .layer("functions")
                .definedBy(packages("function catalog"))
                .layer("analyzer")
                .definedBy(packages("analysis"))
                .layer("printer")
                .definedBy(packages("printer"))
                .layer("optimizer")
                .definedBy(packages("optimizer"))
                .layer("storage")
                .definedBy(packages("storage"))
                .layer("files")
                .definedBy(packages("files"))
                .layer("execution")
                .definedBy(packages("execution codegen compiler runtime volcano physical planner"))
                .layer("commands")
                .definedBy(packages("command"))
                .layer("parser")
                .definedBy(packages("parser"))
                .layer("session")
                .definedBy(packages("session"))
                .layer("clients")
                .definedBy(packages("extension jdbc load profile result"))
                .whereLayer("data")
                .mayNotAccessAnyLayer()
                .whereLayer("expressions")
                .mayOnlyAccessLayers("data")
                .whereLayer("functions")
                .mayOnlyAccessLayers("data", "expressions")
                .whereLayer("storage")
                .mayOnlyAccessLayers("data", "expressions")
                .whereLayer("analyzer")
                .mayOnlyBeAccessedByLayers("commands", "parser", "session")
                .whereLayer("optimizer")
                .mayOnlyBeAccessedByLayers("execution", "session", "printer")
                .whereLayer("printer")
                .mayOnlyBeAccessedByLayers("commands", "session", "clients")
                .whereLayer("files")
                .mayOnlyBeAccessedByLayers("commands", "session")
                .whereLayer("execution")
                .mayOnlyBeAccessedByLayers("session", "clients")
                .whereLayer("commands")
                .mayOnlyBeAccessedByLayers("parser", "session")
                .whereLayer("parser")
                .mayOnlyBeAccessedByLayers("session", "clients")
                .whereLayer("session")
                .mayOnlyBeAccessedByLayers("clients")
                .whereLayer("clients")
                .mayNotBeAccessedByAnyLayer()
                // What a command gave is all that clients see of it.
                .ignoreDependency(
                        JavaClass.Predicates.resideInAnyPackage("dev.sinter.jdbc", "dev.sinter.result"),
                        JavaClass.Predicates.belongToAnyOf(Outcome.class, Provenance.class))
                .check(ENGINE);
    }

    @Test
    void theEngineKnowsNothingOfTheApiButItsException() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.sinter", "dev.sinter.jdbc..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("dev.sinter")
                        .and(JavaClass.Predicates.equivalentTo(SinterException.class)
                                .negate()))
                .check(ENGINE);
    }

    @Test
    void eachLibraryStaysBehindOnePackage() {
        Map.of(
                        "org.antlr..",
                        "parser",
                        "org.codehaus..",
                        "compiler",
                        "io.airlift..",
                        "files.parquet",
                        "com.fasterxml..",
                        "function.json files.json files.parquet.column")
                .forEach((library, owner) -> noClasses()
                        .that()
                        .resideOutsideOfPackages(packages(owner))
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage(library)
                        .check(ENGINE));
    }

    @Test
    void nothingIsThreadLocal() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ThreadLocal.class)
                .check(ENGINE);
    }
}
