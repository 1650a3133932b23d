package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md what the declarations say. With {@code -Dregenerate} it writes the file. */
class FunctionReferenceTest {
    private static final Path FILE = Path.of("..", "docs", "functions.md");
    private static final String COMMAND = "mvn -q test -pl engine-core -Dtest=FunctionReferenceTest -Dregenerate";
    private static final String INTRODUCTION = """
            # Functions

            `SHOW FUNCTIONS LIKE 'date*'` lists names, and `DESCRIBE FUNCTION EXTENDED name` shows an entry.

            In a signature, `|` separates the types that a parameter takes, `?` marks it as optional, `= value` gives
            its default and `...` repeats it. Arguments written `T` are cast to their common type. In the examples of
            aggregates the column `x` holds 1, 2, NULL and 6. In those of window functions it holds 1, 2, 2 and 6, and
            the call is followed by `OVER (ORDER BY x)`. Commas separate the rows of a result.

            [Coming from Spark](from-spark.md#from-sql) lists the functions that are left out.

            This page is generated from the `@SqlFunction` annotations. After changing one, run
            `%s`.
            """.formatted(COMMAND);

    @Test
    void theReferenceIsCurrent() throws IOException {
        String expected = reference();
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(FILE, expected);
        }
        assertThat(Files.readString(FILE).replace("\r\n", "\n").equals(expected))
                .withFailMessage("docs/functions.md is stale. Run: %s", COMMAND)
                .isTrue();
    }

    private static String reference() {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (String name : registry.names()) {
            FunctionHelp help = FunctionHelp.of(name, registry);
            page.append("\n## `").append(name).append("`\n\n");
            page.append(help.description().replaceAll("[\\\\*<\\[]", "\\\\$0"));
            if (!help.synonyms().isEmpty()) {
                page.append(" Also `")
                        .append(String.join("`, `", help.synonyms()))
                        .append("`.");
            }
            page.append("\n\n```\n").append(String.join("\n", help.signatures()));
            page.append("\n\n").append(String.join("\n", help.examples())).append("\n```\n");
        }
        return page.toString();
    }
}
