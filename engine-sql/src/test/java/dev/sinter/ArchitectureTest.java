package dev.sinter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the layers: each part of the engine may use only those below it, and no packages use each other. */
class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sinter");

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "dev.sinter." + name + "..")
                .toArray(String[]::new);
    }

    /** From the bottom up, as docs/architecture.md draws them. */
    private static final List<String> LAYERS = List.of(
            "types vector tree rule context memory spill query metrics numeric datetime text coercion variant",
            "source table transaction",
            "expression plan",
            "cast arithmetic aggregate interpreter encoding serde function storage",
            "catalog analysis optimizer printer nullability",
            "files",
            "volcano vectorized runtime",
            "compiler codegen",
            "physical",
            "planner",
            "execution",
            "command",
            "parser",
            "database",
            "session",
            "extension jdbc load profile result",
            "sql");

    @Test
    void everyPackageIsInALayer() {
        classes()
                .that()
                .resideOutsideOfPackage("dev.sinter")
                .should()
                .resideInAnyPackage(packages(String.join(" ", LAYERS)))
                .check(ENGINE);
    }

    @Test
    void layersDependOnlyDownwards() {
        for (int i = 0; i + 1 < LAYERS.size(); i++) {
            forbid(LAYERS.get(i), String.join(" ", LAYERS.subList(i + 1, LAYERS.size())));
        }
    }

    /** Some layers are not needed by all that are above them. */
    @Test
    void layersKeepToTheirOwnBusiness() {
        forbid("files", "catalog analysis optimizer printer");
        forbid(
                "volcano vectorized runtime compiler codegen physical planner execution",
                "catalog analysis printer files");
        forbid("volcano vectorized runtime compiler codegen physical", "optimizer");
        forbid("command parser", "optimizer volcano vectorized runtime compiler codegen physical planner execution");
        forbid("parser", "files");
        forbid(
                "session extension jdbc load profile result",
                "volcano vectorized runtime compiler codegen physical planner");
        forbid("extension jdbc load profile result", "analysis optimizer files");
    }

    private static void forbid(String users, String used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(used))
                .check(ENGINE);
    }

    /** A subquery is an expression that holds a plan, and the registry of functions lists its families. */
    @Test
    void packagesFormNoCircle() {
        SliceAssignment byPackage = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                String name = type.getPackageName();
                if (!name.startsWith("dev.sinter") || type.isEquivalentTo(SinterException.class)) {
                    return SliceIdentifier.ignore();
                }
                return SliceIdentifier.of(name.equals("dev.sinter.plan") ? "dev.sinter.expression" : name);
            }

            @Override
            public String getDescription() {
                return "packages";
            }
        };
        slices().assignedFrom(byPackage)
                .should()
                .beFreeOfCycles()
                .ignoreDependency(JavaClass.Predicates.simpleName("Families"), DescribedPredicate.alwaysTrue())
                .check(ENGINE);
    }

    @Test
    void noClassPassesForATest() {
        noClasses().should().haveSimpleNameEndingWith("Test").check(ENGINE);
    }

    /** The API's {@code Window} builds the plan's, and both have Spark's name. */
    @Test
    void noTwoClassesShareAName() {
        assertThat(ENGINE.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().matches("package-info|Window"))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }

    @Test
    void theEngineKnowsNothingOfTheApiButItsException() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.sinter", "dev.sinter.jdbc..", "dev.sinter.sql")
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
                        "serde.json function.json files.json files.parquet.column files.delta.log")
                .forEach((library, owner) -> noClasses()
                        .that()
                        .resideOutsideOfPackages(packages(owner))
                        .and()
                        // Spark's JSON of types and rows is the library's own layout, and types lie below serde.
                        .haveNameNotMatching(".*[.](TypeJson|RowJson)([$].*)?")
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage(library)
                        .check(ENGINE));
    }

    /** The JDK's reader takes a damaged member for the end of the data. */
    @Test
    void gzipIsOpenedInOnePlace() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("files.compression"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java[.]util[.]zip[.]GZIP.*")
                .check(ENGINE);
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
