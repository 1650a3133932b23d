package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.source.Table;
import dev.sinter.source.TableSource;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;

/** CSV files with a given schema. Fields are matched to columns by position. */
public final class CsvTable implements Table {
    private static final int RANGE_BYTES = 4 << 20;

    private static final List<String> UNSUPPORTED_OPTIONS = List.of(
            "charToEscapeQuoteEscaping",
            "columnNameOfCorruptRecord",
            "compression",
            "emptyValue",
            "enableDateTimeParsingFallback",
            "ignoreCorruptFiles",
            "ignoreMissingFiles",
            "lineSep",
            "locale",
            "maxCharsPerColumn",
            "maxColumns",
            "modifiedAfter",
            "modifiedBefore",
            "pathGlobFilter",
            "preferDate",
            "recursiveFileLookup",
            "samplingRatio");

    private final Schema schema;
    private final Path path;
    private final CsvDialect dialect;
    private final ZoneId zone;
    private final int rangeBytes;

    /** Checks the schema and the options, and that the path is there. */
    public CsvTable(Schema schema, FileOptions options, ZoneId zone) {
        this(schema, options, zone, RANGE_BYTES);
    }

    CsvTable(Schema schema, FileOptions options, ZoneId sessionZone, int rangeBytes) {
        this.schema = schema;
        this.rangeBytes = rangeBytes;
        path = options.path();
        dialect = CsvDialect.of(options);
        zone = zone(options.text("timeZone", sessionZone.getId()));
        // Neither changes anything: the schema is given, and quoted line breaks are always read.
        options.flag("inferSchema", false);
        options.flag("multiLine", false);
        options.expect("mode", "FAILFAST");
        options.expect("unescapedQuoteHandling", "RAISE_ERROR");
        options.expect("enforceSchema", "true");
        options.expect("ignoreLeadingWhiteSpace", "false");
        options.expect("ignoreTrailingWhiteSpace", "false");
        options.expect("nanValue", "NaN");
        options.expect("positiveInf", "Inf");
        options.expect("negativeInf", "-Inf");
        options.refuseOthers(UNSUPPORTED_OPTIONS);
        if (schema.size() == 0) {
            throw SinterException.unsupported("a CSV table with no columns");
        }
        for (Field field : schema.fields()) {
            ColumnParser.checkType(field);
        }
        DataFile.list(path);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public TableSource snapshot() {
        return new CsvSource(schema, path, dialect, Zone.of(zone), rangeBytes);
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new SinterException("42616", "The option `timeZone` names no known zone: '" + name + "'", e);
        }
    }
}
