package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.catalog.TableStorage;
import dev.sinter.table.WriteRequest;
import dev.sinter.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What Hive's STORED AS and SerDes stand for, and which of the formats here reads their files. */
public final class HiveFormats {
    /** The format that reads and writes Hive's lines of text. */
    static final String TEXT = "hivetext";

    private static final String IO = "org.apache.hadoop.hive.ql.io.";
    private static final String SERDE = "org.apache.hadoop.hive.serde2.";
    private static final String LAZY_SIMPLE = SERDE + "lazy.LazySimpleSerDe";

    /** ROW FORMAT DELIMITED's keys, by the names that OPTIONS has for them. The misspelling is Hive's. */
    private static final Map<String, String> DELIMITERS = Map.of(
            "fielddelim", "field.delim",
            "escapedelim", "escape.delim",
            "collectiondelim", "colelction.delim",
            "mapkeydelim", "mapkey.delim",
            "linedelim", "line.delim");

    /** The properties of a table that Hive hands to its SerDe, and that bear on the rows. */
    private static final List<String> READ_PROPERTIES = List.of(
            "skip.header.line.count",
            "skip.footer.line.count",
            "serialization.null.format",
            "serialization.encoding",
            "timestamp.formats",
            "field.delim",
            "escape.delim",
            "separatorChar",
            "quoteChar",
            "escapeChar");

    private HiveFormats() {}

    /** The classes that a word after STORED AS stands for. */
    public static TableStorage.HiveClasses named(String format) {
        return switch (Names.key(format)) {
            case "textfile" -> text(LAZY_SIMPLE);
            case "jsonfile" -> text(SERDE + "JsonSerDe");
            case "parquet" ->
                new TableStorage.HiveClasses(
                        IO + "parquet.serde.ParquetHiveSerDe",
                        IO + "parquet.MapredParquetInputFormat",
                        IO + "parquet.MapredParquetOutputFormat");
            case "orc" ->
                new TableStorage.HiveClasses(
                        IO + "orc.OrcSerde", IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat");
            case "avro" ->
                new TableStorage.HiveClasses(
                        SERDE + "avro.AvroSerDe",
                        IO + "avro.AvroContainerInputFormat",
                        IO + "avro.AvroContainerOutputFormat");
            case "rcfile" ->
                new TableStorage.HiveClasses(
                        SERDE + "columnar.LazyBinaryColumnarSerDe",
                        IO + "RCFileInputFormat",
                        IO + "RCFileOutputFormat");
            case "sequencefile" ->
                new TableStorage.HiveClasses(
                        LAZY_SIMPLE,
                        "org.apache.hadoop.mapred.SequenceFileInputFormat",
                        IO + "HiveSequenceFileOutputFormat");
            default ->
                throw new SinterException(
                        "42601",
                        "STORED AS takes TEXTFILE, PARQUET, ORC, AVRO, JSONFILE, RCFILE or SEQUENCEFILE, and not "
                                + Names.quote(format));
        };
    }

    private static TableStorage.HiveClasses text(String serde) {
        return new TableStorage.HiveClasses(
                serde, "org.apache.hadoop.mapred.TextInputFormat", IO + "HiveIgnoreKeyTextOutputFormat");
    }

    /** What {@code USING hive OPTIONS (...)} stands for. */
    public static TableStorage ofOptions(Map<String, String> options, @Nullable String location) {
        Map<String, String> rest = WriteRequest.copy(options);
        TableStorage.HiveClasses named = named(take(rest, "fileFormat", "textfile"));
        TableStorage.HiveClasses classes = new TableStorage.HiveClasses(
                take(rest, "serde", named.serde()),
                take(rest, "inputFormat", named.inputFormat()),
                take(rest, "outputFormat", named.outputFormat()));
        Map<String, String> properties = new HashMap<>();
        rest.forEach((key, value) -> properties.put(DELIMITERS.getOrDefault(Names.key(key), key), value));
        return new TableStorage("hive", Map.copyOf(properties), location, classes);
    }

    private static String take(Map<String, String> options, String key, String fallback) {
        return Objects.requireNonNullElse(options.remove(key), fallback);
    }

    /** Whether every column is read as a string, whatever its declared type. */
    static boolean readsOnlyStrings(TableStorage storage) {
        return storage.hive() != null && simpleName(storage.hive().serde()).equals("opencsvserde");
    }

    /** The format and options with which such a table's files are read and written. */
    static DataSource source(TableDefinition table, TableStorage.HiveClasses classes) {
        Map<String, String> options = WriteRequest.copy(table.storage().options());
        for (String key : READ_PROPERTIES) {
            String value = table.properties().get(key);
            if (value != null) {
                options.put(key, value);
            }
        }
        String serde = simpleName(classes.serde());
        String input = simpleName(classes.inputFormat());
        List<String> partitionColumns = table.layout().partitionColumns();
        if (serde.equals("parquethiveserde") || (input.endsWith("parquetinputformat") && !input.contains("hoodie"))) {
            if (!input.equals("mapredparquetinputformat") && !input.equals("deprecatedparquetinputformat")) {
                throw SinterException.unsupported("files of the input format " + classes.inputFormat());
            }
            return new DataSource("parquet", parquetOptions(options, table.properties()), partitionColumns);
        }
        if (!input.equals("textinputformat")) {
            throw SinterException.unsupported("files of the input format " + classes.inputFormat());
        }
        return switch (serde) {
            case "lazysimpleserde", "multidelimitserde", "opencsvserde" -> {
                options.put("serde", serde);
                yield new DataSource(TEXT, options, partitionColumns);
            }
            case "jsonserde" -> new DataSource("json", jsonOptions(options), partitionColumns);
            default -> throw SinterException.unsupported("files of the SerDe " + classes.serde());
        };
    }

    /** Delimiters and the like mean nothing to Parquet, and Hive passes over them too. */
    private static Map<String, String> parquetOptions(Map<String, String> given, Map<String, String> properties) {
        Map<String, String> all = WriteRequest.copy(given);
        all.putAll(properties);
        if (Boolean.parseBoolean(all.get("parquet.column.index.access"))) {
            throw SinterException.unsupported("the property `parquet.column.index.access`");
        }
        String codec = all.get("parquet.compression");
        return WriteRequest.copy(codec == null ? Map.of() : Map.of("compression", Names.key(codec)));
    }

    private static Map<String, String> jsonOptions(Map<String, String> given) {
        given.remove("serialization.format");
        given.remove("paths");
        given.remove("case.insensitive");
        boolean lenient = Boolean.parseBoolean(given.remove("ignore.malformed.json"));
        if (!given.isEmpty()) {
            throw SinterException.unsupported(
                    "the property " + Names.quote(given.keySet().iterator().next()) + " of a JSON SerDe");
        }
        return WriteRequest.copy(lenient ? Map.of("mode", "PERMISSIVE") : Map.of());
    }

    /** Each of these classes has lived in several packages. */
    private static String simpleName(String className) {
        return Names.key(className.substring(className.lastIndexOf('.') + 1));
    }
}
