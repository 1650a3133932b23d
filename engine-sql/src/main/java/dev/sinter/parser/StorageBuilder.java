package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.catalog.TableStorage;
import dev.sinter.command.HiveFormats;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.DelimiterContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.RowFormatContext;
import dev.sinter.parser.grammar.SinterParser.StoredAsContext;
import dev.sinter.parser.grammar.SinterParser.TableClauseContext;
import dev.sinter.text.Names;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the clauses that name a table's format and place, in Spark's form and in Hive's. */
record StorageBuilder(SqlText text) {
    /** Prefixes under which providers are also known. */
    private static final String PACKAGES =
            "^(org\\.apache\\.spark\\.sql|com\\.databricks\\.spark|org\\.apache)\\.(?=\\w+$)";

    /** The clauses are given by their first tokens. */
    TableStorage build(Map<Integer, TableClauseContext> clauses) {
        TableClauseContext using = clauses.get(SinterParser.USING);
        TableClauseContext listed = clauses.get(SinterParser.OPTIONS);
        TableClauseContext located = clauses.get(SinterParser.LOCATION);
        Map<String, String> options = new OptionsBuilder(text).options(listed == null ? null : listed.optionList());
        String location = options.remove("path");
        if (located != null) {
            if (location != null) {
                throw text.syntaxError(located, "The option `path` is given twice");
            }
            location = StringLiterals.read(located.STRING());
        }
        TableClauseContext rows = clauses.get(SinterParser.ROW);
        TableClauseContext stored = clauses.get(SinterParser.STORED);
        if (rows != null || stored != null) {
            if (using != null) {
                throw text.syntaxError(using, "Syntax error: USING excludes ROW FORMAT and STORED AS");
            }
            return hive(rows == null ? null : rows.rowFormat(), stored == null ? null : stored.storedAs(), location)
                    .withOptions(options);
        }
        String provider = using == null ? null : provider(using.format);
        return "hive".equals(provider)
                ? HiveFormats.ofOptions(options, location)
                : new TableStorage(
                        provider,
                        Map.copyOf(options),
                        location,
                        null,
                        using == null ? null : String.join(".", Identifiers.parts(using.format)));
    }

    private static String provider(QualifiedNameContext name) {
        String written = Names.key(String.join(".", Identifiers.parts(name)));
        return written.indexOf('.') < 0 ? written : written.replaceFirst(PACKAGES, "");
    }

    TableStorage hive(@Nullable RowFormatContext rows, @Nullable StoredAsContext stored, @Nullable String location) {
        TableStorage.HiveClasses classes = stored == null ? HiveFormats.named("textfile") : classes(stored);
        Map<String, String> options = new OptionsBuilder(text).options(rows == null ? null : rows.optionList());
        if (rows != null && rows.SERDE() != null) {
            classes = new TableStorage.HiveClasses(
                    StringLiterals.read(rows.STRING().getSymbol()), classes.inputFormat(), classes.outputFormat());
        } else if (rows != null) {
            for (DelimiterContext delimiter : rows.delimiter()) {
                if (options.put(key(delimiter), StringLiterals.read(delimiter.stop)) != null) {
                    throw text.syntaxError(delimiter, "Syntax error: " + delimiter.start.getText() + " is given twice");
                }
            }
        }
        // Hive's own SHOW CREATE TABLE repeats the location there.
        options.remove("path");
        return new TableStorage("hive", Map.copyOf(options), location, classes);
    }

    private TableStorage.HiveClasses classes(StoredAsContext stored) {
        if (stored.handler != null) {
            throw text.unsupported(stored, "STORED BY");
        }
        if (stored.format == null) {
            return new TableStorage.HiveClasses(
                    HiveFormats.named("textfile").serde(),
                    StringLiterals.read(stored.input),
                    StringLiterals.read(stored.output));
        }
        try {
            return HiveFormats.named(Identifiers.name(stored.format));
        } catch (SinterException e) {
            throw e.at(text.origin(stored));
        }
    }

    /** The SerDe's property that a part of ROW FORMAT DELIMITED sets. The misspelling is Hive's. */
    private String key(DelimiterContext delimiter) {
        int type = delimiter.start.getType();
        if (delimiter.word() != null) {
            text.expect(delimiter.word().start, type == SinterParser.MAP ? "KEYS" : "ITEMS");
        }
        return switch (type) {
            case SinterParser.FIELDS -> "field.delim";
            case SinterParser.LINES -> "line.delim";
            case SinterParser.COLLECTION -> "colelction.delim";
            case SinterParser.MAP -> "mapkey.delim";
            case SinterParser.ESCAPED -> "escape.delim";
            default -> "serialization.null.format";
        };
    }
}
