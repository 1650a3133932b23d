package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.context.Settings;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each Java and SQL block of the docs, and compares what it prints with the text block below it. */
class DocumentedExamplesTest {
    private static final Pattern EXAMPLE = Pattern.compile("```java\n([^`]*)```\\s*```text\n([^`]*)```");
    private static final Pattern SQL_EXAMPLE = Pattern.compile("```sql\n([^`]*)```\\s*```text\n([^`]*)```");

    @Test
    void sqlExamplesGiveWhatThePageSays(@TempDir Path directory) throws Exception {
        String page = Files.readString(Path.of("../docs/sql.md"));
        Matcher csv = Pattern.compile("```csv\n([^`]*)```").matcher(page);
        assertThat(csv.find()).isTrue();
        Path file = Files.writeString(directory.resolve("rates.csv"), csv.group(1));
        int examples = 0;
        try (Session session = Session.create()) {
            for (Matcher example = SQL_EXAMPLE.matcher(page); example.find(); examples++) {
                String script =
                        example.group(1).replace("rates.csv", file.toString().replace('\\', '/'));
                List<DataFrame> results = new ArrayList<>();
                for (String statement : script.split(";\n", 0)) {
                    results.add(session.sql(statement));
                }
                assertThat(StandardOutput.of(
                                () -> results.get(results.size() - 1).show()))
                        .as(script)
                        .isEqualTo(example.group(2).strip());
            }
        }
        assertThat(examples).isPositive().isEqualTo(page.split("```sql", -1).length - 1);
    }

    @Test
    void theFirstExampleOnFilesGivesWhatThePageSays(@TempDir Path directory) throws Exception {
        Matcher example = SQL_EXAMPLE.matcher(Files.readString(Path.of("../docs/files.md")));
        assertThat(example.find()).isTrue();
        for (String folder : List.of("year=2024", "year=2025")) {
            Path file = Files.createDirectory(directory.resolve(folder)).resolve("a.json");
            Files.writeString(file, "{\"city\": \"Oslo\", \"amount\": 59.80}");
        }
        try (Session session = Session.create()) {
            DataFrame result = session.sql(example.group(1).replace("'sales'", "'" + directory.toUri() + "'"));
            assertThat(StandardOutput.of(result::show))
                    .isEqualTo(example.group(2).strip());
        }
    }

    @Test
    void sqlPageListsEverySetting() throws Exception {
        String page = Files.readString(Path.of("../docs/sql.md"));
        for (String key : Settings.defaults().toMap().keySet()) {
            assertThat(page).contains("| `" + key + "` |");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"java-api.md", "objects.md", "loading.md", "jdbc.md", "extending.md"})
    void examplesPrintWhatThePageSays(String name, @TempDir Path directory) throws Exception {
        String page = Files.readString(Path.of("../docs", name));
        List<String> expected = new ArrayList<>();
        StringBuilder source = new StringBuilder("""
                import static dev.sinter.Functions.*;
                import dev.sinter.*;
                import dev.sinter.types.*;
                import java.math.*;
                import java.sql.*;
                import java.time.*;
                import java.util.*;
                import java.util.function.*;
                import java.util.stream.*;
                import dev.sinter.expression.Arithmetic;
                import dev.sinter.expression.Literal;
                import dev.sinter.plan.LogicalPlan;
                import dev.sinter.source.SourceFilter;
                public class Examples {
                """);
        Matcher example = EXAMPLE.matcher(page);
        while (example.find()) {
            source.append(
                    "public static void run" + expected.size() + "() throws Exception {\n" + example.group(1) + "}\n");
            expected.add(example.group(2).strip());
        }
        assertThat(expected).isNotEmpty().hasSize(page.split("```java", -1).length - 1);

        Path file = Files.writeString(directory.resolve("Examples.java"), source.append("}"));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-cp", System.getProperty("java.class.path"), file.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
            for (int i = 0; i < expected.size(); i++) {
                Method run = loader.loadClass("Examples").getMethod("run" + i);
                assertThat(StandardOutput.of(() -> run.invoke(null))).isEqualTo(expected.get(i));
            }
        }
    }
}
