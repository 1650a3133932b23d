package dev.sinter.command;

import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableLayout;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The pieces of which DESCRIBE and SHOW make their texts. */
public final class DefinitionText {
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z_][a-zA-Z0-9_]*");

    private DefinitionText() {}

    /** A name, in backticks if it needs them. */
    public static String name(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : Names.quote(name);
    }

    /** Such as {@code (a, `b c`)}. */
    public static String names(List<String> names) {
        return names.stream().map(DefinitionText::name).collect(Collectors.joining(", ", "(", ")"));
    }

    /** Such as {@code [`a`, `b`]}. */
    static String quotedNames(List<String> names) {
        return names.stream().map(Names::quote).collect(Collectors.joining(", ", "[", "]"));
    }

    static String type(Field column) {
        return column.limit() == null ? column.type().sql() : column.limit().sql();
    }

    static String partitionField(TableLayout.PartitionField field) {
        List<String> arguments = new ArrayList<>(field.constants());
        field.columns().forEach(column -> arguments.add(name(column)));
        String text = String.join(", ", arguments);
        return field.transform() == null ? text : name(field.transform()) + "(" + text + ")";
    }

    /** Options or properties by their keys, with secrets hidden. As in Spark, a URL counts as one. */
    static Map<String, String> redacted(Map<String, String> properties) {
        Map<String, String> shown = new TreeMap<>(properties);
        shown.replaceAll((key, value) -> Redaction.mentionsSecret(key)
                        || Redaction.mentionsSecret(value)
                        || key.toLowerCase(Locale.ROOT).contains("url")
                ? Redaction.HIDDEN
                : value);
        return shown;
    }

    /** A table's properties, among which Spark shows its clustering. */
    static Map<String, String> properties(TableDefinition definition) {
        Map<String, String> all = redacted(definition.properties());
        if (!definition.layout().clustering().isEmpty()) {
            all.put(
                    "clusteringColumns",
                    definition.layout().clustering().stream()
                            .map(column -> "[\"" + column.replace("\\", "\\\\").replace("\"", "\\\"") + "\"]")
                            .collect(Collectors.joining(",", "[", "]")));
        }
        return all;
    }

    static String uri(String absolutePath) {
        return "file:" + (absolutePath.startsWith("/") ? absolutePath : "/" + absolutePath.replace('\\', '/'));
    }
}
