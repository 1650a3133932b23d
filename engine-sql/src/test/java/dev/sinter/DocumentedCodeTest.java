package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.ManualPage.Block;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the manual quotes of Sinter's own code, generated or written, and the classes and methods that it names. */
class DocumentedCodeTest {
    private static final String SOURCE = "java source=";

    @Test
    void theGeneratedExcerptsAreWhatExplainCodegenPrints() throws IOException {
        List<Block> blocks = ManualPage.read("docs/codegen.md").blocks();
        List<DataFrame> results = new ArrayList<>();
        try (Session session = Session.create()) {
            for (String statement : blocks.get(0).body().split(";\n", 0)) {
                results.add(session.sql(statement));
            }
            String printed = codeOf(results.get(results.size() - 1).first().getString(0));
            assertThat(blocks)
                    .filteredOn(block -> block.info().endsWith(" generated"))
                    .hasSize(2)
                    .allSatisfy(block -> assertThat(printed).contains(codeOf(block.body())));
        }
    }

    /** Each excerpt is a part of what the last statement above it gives. */
    @Test
    void theArchitecturesPlansAndCodeAreWhatExplainPrints() throws IOException {
        List<Block> blocks = ManualPage.read("docs/architecture.md").blocks();
        assertThat(blocks).extracting(Block::info).contains("text excerpt");
        try (Session session = Session.create()) {
            String printed = "";
            for (Block block : blocks) {
                if (block.info().equals("sql")) {
                    List<Row> rows = List.of();
                    for (String statement : block.body().split(";\n", 0)) {
                        rows = session.sql(statement).collectAsList();
                    }
                    printed = codeOf(rows.get(0).getString(0));
                } else if (block.info().equals("text excerpt")) {
                    assertThat(printed).contains(codeOf(block.body()));
                }
            }
        }
    }

    /** A line {@code // ...} stands for lines that are left out. */
    @ParameterizedTest
    @ValueSource(strings = {"docs/codegen.md", "docs/extending.md"})
    void theWrittenExcerptsAreInTheSource(String name) throws IOException {
        assertThat(ManualPage.read(name).blocks())
                .filteredOn(block -> block.info().startsWith(SOURCE))
                .isNotEmpty()
                .allSatisfy(block -> {
                    List<String> pieces = new ArrayList<>();
                    for (String piece : block.body().split("// \\.\\.\\.", -1)) {
                        pieces.add(codeOf(piece));
                    }
                    assertThat(codeOf(sourceOf(block.info().substring(SOURCE.length()))))
                            .containsSubsequence(pieces);
                });
    }

    @Test
    void sparksConceptsMapToClassesThatExistOrHaveAReason() throws IOException {
        assertThat(ManualPage.read("docs/codegen.md").table("Spark's concepts in Sinter"))
                .isNotEmpty()
                .allSatisfy(row -> {
                    List<String> classes = ManualPage.codeIn(row.get(1));
                    if (classes.isEmpty()) {
                        assertThat(row.get(2)).as(row.get(0)).isNotBlank();
                    }
                    for (String name : classes) {
                        Class.forName("dev.sinter." + name);
                    }
                });
    }

    @Test
    void theMethodsSaidToBeMissingAre() throws IOException {
        assertThat(ManualPage.read("docs/from-spark.md").table("From the API"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(
                                Class.forName("dev.sinter." + row.get(0).replace("`", ""))
                                        .getMethods())
                        .extracting(Method::getName)
                        .doesNotContainAnyElementsOf(ManualPage.codeIn(row.get(1))));
    }

    /** Without comments, layout and the ids of attributes. */
    private static String codeOf(String text) {
        return text.replaceAll("//.*|(?s:/\\*.*?\\*/)|#\\d+", "")
                .replaceAll("\\s+", " ")
                .strip();
    }

    private static String sourceOf(String className) throws IOException {
        String file = "src/main/java/dev/sinter/" + className.replace('.', '/') + ".java";
        Path core = ManualPage.ROOT.resolve("engine-core").resolve(file);
        return Files.readString(
                Files.exists(core)
                        ? core
                        : ManualPage.ROOT.resolve("engine-codegen").resolve(file));
    }
}
