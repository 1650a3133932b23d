package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sinter.table.Table;
import dev.sinter.table.TableSource;
import dev.sinter.table.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No code outside a table's own package asks which kind it is. The same holds for snapshots and writers. */
class TableKindsTest {
    private static final List<Class<?>> INTERFACES = List.of(Table.class, TableSource.class, TableWriter.class);

    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sinter");

    private static boolean isKind(JavaClass type) {
        return INTERFACES.stream().anyMatch(type::isAssignableTo);
    }

    @Test
    void noOtherPackageTestsForAKind() {
        List<String> outside = new ArrayList<>();
        int inside = 0;
        for (JavaClass type : ENGINE) {
            for (JavaCodeUnit code : type.getCodeUnits()) {
                List<JavaClass> asked = new ArrayList<>();
                code.getInstanceofChecks().forEach(check -> asked.add(check.getRawType()));
                code.getReferencedClassObjects().forEach(literal -> asked.add(literal.getValue()));
                asked.removeIf(kind -> !isKind(kind));
                for (JavaClass kind : asked) {
                    if (kind.getPackageName().equals(type.getPackageName())) {
                        inside++;
                    } else {
                        outside.add(code.getFullName() + " asks for " + kind.getSimpleName());
                    }
                }
            }
        }
        assertThat(outside).isEmpty();
        assertThat(inside)
                .as("the tests within a table's own package, which show that any are seen")
                .isPositive();
    }

    /** What only some tables can do is a method with a default, so that nobody has to ask. */
    @Test
    void noInterfaceNarrowsThem() {
        assertThat(ENGINE.stream()
                        .filter(type -> type.isInterface() && isKind(type))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(
                        INTERFACES.stream().map(Class::getName).toList());
    }

    /** The sources show casts too, and the modules that are built after this one. */
    @Test
    void noModuleCastsToAKindOfAnotherPackage() throws IOException {
        Map<Path, String> sources = new HashMap<>();
        for (String module : List.of("core", "files", "codegen", "sql", "cli", "spark", "bench")) {
            try (Stream<Path> files = Files.walk(Path.of("../engine-" + module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    sources.put(file, Files.readString(file));
                }
            }
        }
        Pattern declared =
                Pattern.compile("(?:class|record) (\\w+)[^{;]*implements[^{;]*\\bTable(?:Source|Writer)?\\b");
        Map<String, Path> homes = new HashMap<>();
        sources.forEach((file, text) -> {
            if (text.contains("import dev.sinter.table.Table")) {
                declared.matcher(text).results().forEach(kind -> homes.put(kind.group(1), file.getParent()));
            }
        });
        assertThat(homes).containsKeys("MemoryTable", "FileSnapshot", "FolderWriter", "SparkTable");

        Pattern asked = Pattern.compile("instanceof (\\w+)|\\(([A-Z]\\w+)\\) [\\w(]|\\b([A-Z]\\w+)\\.class\\b");
        List<String> outside = new ArrayList<>();
        sources.forEach((file, text) -> {
            for (Matcher use = asked.matcher(text); use.find(); ) {
                Path home = homes.get(use.group(use.group(1) != null ? 1 : use.group(2) != null ? 2 : 3));
                if (home != null && !home.equals(file.getParent())) {
                    outside.add(file.getFileName() + ": " + use.group());
                }
            }
        });
        assertThat(outside).isEmpty();
    }
}
