package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.context.Settings;
import dev.sinter.context.WriteKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps docs/settings.md what the engine does. */
class DocumentedSettingsTest {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** The page's words for the defaults that depend on the machine. */
    private static final Map<String, Object> IN_WORDS = Map.of(
            "The JVM's", ZoneId.systemDefault(),
            "The number of processors", Runtime.getRuntime().availableProcessors(),
            "Half the heap", HEAP / 2,
            "A quarter of the heap", HEAP / 4,
            "The JVM's temporary folder", System.getProperty("java.io.tmpdir"));

    private final Settings defaults = Settings.defaults();

    @Test
    void everySettingIsListedWithItsDefault() throws IOException {
        Map<String, String> listed = new HashMap<>();
        for (List<String> row : table("Reference")) {
            String key = code(row.get(0));
            Object value = IN_WORDS.containsKey(row.get(1)) ? IN_WORDS.get(row.get(1)) : code(row.get(1));
            listed.put(key, defaults.with(key, value.toString()).get(key));
        }
        assertThat(listed).isEqualTo(defaults.toMap());
    }

    @Test
    void sparksNamesChangeTheSettingsThatThePageSays() throws IOException {
        Map<String, String> others = Map.of(
                "time_zone",
                "Pacific/Chatham",
                "temp_directory",
                "spills",
                "double_quoted_identifiers",
                "true",
                "prefer_merge_join",
                "true",
                "codegen",
                "false");
        assertThat(table("Other names for a setting")).isNotEmpty().allSatisfy(row -> {
            String key = code(row.get(1));
            List<String> choices = table("Reference").stream()
                    .filter(each -> code(each.get(0)).equals(key))
                    .flatMap(each -> ManualPage.codeIn(each.get(2)).stream())
                    .toList();
            String otherwise =
                    "true".equals(defaults.get(key)) ? "false" : choices.size() > 1 ? choices.get(1) : "1234";
            String value = others.getOrDefault(key, otherwise);
            assertThat(defaults.with(code(row.get(0)), value))
                    .isEqualTo(defaults.with(key, value))
                    .isNotEqualTo(defaults);
        });
    }

    @Test
    void theDefaultsForWritingAreRight() throws IOException {
        assertThat(table("Defaults for writing"))
                .isNotEmpty()
                .allSatisfy(
                        row -> assertThat(WriteKeys.defaultOf(code(row.get(0)))).isEqualTo(code(row.get(1))));
    }

    @Test
    void aFixedKeyTakesOnlyItsValue() throws IOException {
        assertThat(table("Fixed keys")).isNotEmpty().allSatisfy(row -> {
            String key = code(row.get(0));
            assertThat(defaults.with(key, code(row.get(1)))).isEqualTo(defaults);
            assertThatThrownBy(() -> defaults.with(key, "other")).hasMessageContaining("0A000");
        });
    }

    @Test
    void anIgnoredKeyChangesNothing() throws IOException {
        assertThat(table("Ignored keys"))
                .flatMap(row -> ManualPage.codeIn(row.get(1)))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(defaults.with(key, "any")).isEqualTo(defaults));
    }

    @Test
    void everyKeyOfSparksThatTheEngineKnowsIsListed() throws IOException {
        List<String> known = new ArrayList<>();
        for (String name : List.of("Setting", "SparkKeys", "WriteKeys")) {
            String source = Files.readString(
                    ManualPage.ROOT.resolve("engine-core/src/main/java/dev/sinter/context/" + name + ".java"));
            Pattern.compile("\"(spark\\.[\\w.]+)\"")
                    .matcher(source)
                    .results()
                    .forEach(key -> known.add(key.group(1).toLowerCase(Locale.ROOT)));
        }
        String page = ManualPage.read("docs/settings.md").prose().toLowerCase(Locale.ROOT);
        assertThat(known).isNotEmpty().isSubsetOf(ManualPage.codeIn(page));
    }

    private static List<List<String>> table(String heading) throws IOException {
        return ManualPage.read("docs/settings.md").table(heading);
    }

    private static String code(String cell) {
        assertThat(cell).startsWith("`");
        return ManualPage.codeIn(cell).get(0);
    }
}
