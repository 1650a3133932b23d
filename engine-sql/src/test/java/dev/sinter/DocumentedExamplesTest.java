package dev.sinter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sinter.ManualPage.Block;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each Java and SQL block of the docs, and compares what it prints with the text block below it. */
class DocumentedExamplesTest {
    /** For an example that has no imports of its own. */
    private static final String IMPORTS = """
            import static dev.sinter.Functions.*;
            import dev.sinter.*;
            import dev.sinter.metrics.*;
            import dev.sinter.types.*;
            import java.math.*;
            import java.nio.file.*;
            import java.sql.*;
            import java.time.*;
            import java.util.*;
            import java.util.function.*;
            import java.util.stream.*;
            import dev.sinter.expression.Arithmetic;
            import dev.sinter.expression.Literal;
            import dev.sinter.plan.LogicalPlan;
            import dev.sinter.source.SourceFilter;
            """;

    @TempDir
    Path directory;

    /** A CSV or JSON block is the content of the files that are named after its language. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "docs/sql.md",
                "docs/tables.md",
                "docs/transactions.md",
                "docs/sql-functions.md",
                "docs/files.md",
                "docs/csv.md",
                "docs/json.md",
                "docs/settings.md"
            })
    void sqlExamplesGiveWhatThePageSays(String name) throws Exception {
        List<Block> blocks = ManualPage.read(name).blocks();
        List<String> paths = new ArrayList<>();
        assertThat(blocks).extracting(Block::info).contains("sql");
        try (Session session = Session.create()) {
            for (int i = 0; i < blocks.size(); i++) {
                Block block = blocks.get(i);
                if (block.info().matches("(csv|json) .*")) {
                    for (String file : block.info().replaceFirst("\\w+ ", "").split(" ", -1)) {
                        Files.createDirectories(directory.resolve(file).getParent());
                        Files.writeString(directory.resolve(file), block.body());
                        paths.add(Path.of(file).getName(0).toString());
                    }
                } else if (block.info().equals("sql")) {
                    assertThat(shown(session, block.body(), paths))
                            .as(block.body())
                            .isEqualTo(outputAfter(blocks, i));
                }
            }
        }
    }

    private String shown(Session session, String example, List<String> paths) throws Exception {
        String script = example;
        for (String path : paths) {
            script = script.replace(
                    "'" + path + "'", "'" + directory.resolve(path).toUri() + "'");
        }
        List<DataFrame> results = new ArrayList<>();
        for (String statement : script.split(";\n", 0)) {
            results.add(session.sql(statement));
        }
        return StandardOutput.of(results.get(results.size() - 1)::show);
    }

    /** A diff stands for the program that it leads to, and a class with {@code @Test} methods has to pass. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/database.md",
                "docs/java-api.md",
                "docs/objects.md",
                "docs/loading.md",
                "docs/jdbc.md",
                "docs/delta-writing.md",
                "docs/transactions.md",
                "docs/extending.md",
                "docs/profiling.md",
                "docs/from-spark.md"
            })
    void javaExamplesPrintWhatThePageSays(String name) throws Exception {
        List<Block> blocks = ManualPage.read(name).blocks();
        List<String> sources = new ArrayList<>();
        List<String> outputs = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            if (block.info().matches("java|diff")) {
                String code = block.info().equals("diff") ? applied(block.body()) : block.body();
                sources.add(asClass("Example" + sources.size(), code));
                outputs.add(code.contains("@Test") ? "" : outputAfter(blocks, i));
            }
        }
        assertThat(sources).isNotEmpty();
        compile(sources);
        noClasses()
                .should()
                .dependOnClassesThat(ModuleDescriptorFile.read().hidden())
                .because("the examples must also compile on the module path")
                .check(new ClassFileImporter().importPath(directory));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
            for (int i = 0; i < sources.size(); i++) {
                Class<?> example = loader.loadClass("Example" + i);
                assertThat(StandardOutput.of(() -> runTests(example)))
                        .as(sources.get(i))
                        .isEqualTo(outputs.get(i));
            }
        }
    }

    private static String outputAfter(List<Block> blocks, int example) {
        assertThat(blocks.get(example + 1).info())
                .as("the block after %s", blocks.get(example).body())
                .isEqualTo("text");
        return blocks.get(example + 1).body().strip();
    }

    private static String applied(String diff) {
        return diff.replaceAll("(?m)^-.*\n", "").replaceAll("(?m)^[+ ]", "");
    }

    private static String asClass(String name, String code) {
        if (code.contains("@Test")) {
            return code.replaceFirst("class \\w+", "class " + name);
        }
        String imports = code.lines().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        return (imports.isEmpty() ? IMPORTS : imports) + "class " + name
                + " { @org.junit.jupiter.api.Test void run() throws Exception {\n"
                + code.replaceAll("(?m)^import .*", "") + "}}";
    }

    private void compile(List<String> sources) throws Exception {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        for (int i = 0; i < sources.size(); i++) {
            Path file = directory.resolve("Example" + i + ".java");
            arguments.add(Files.writeString(file, sources.get(i)).toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    private static void runTests(Class<?> example) throws Exception {
        Constructor<?> constructor = example.getDeclaredConstructor();
        constructor.setAccessible(true);
        List<Method> tests = Stream.of(example.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Test.class))
                .toList();
        assertThat(tests).isNotEmpty();
        for (Method test : tests) {
            test.setAccessible(true);
            test.invoke(constructor.newInstance());
        }
    }
}
