package dev.sinter.connect.source;

import com.google.protobuf.Any;
import dev.sinter.DataFrame;
import dev.sinter.DataFrameReader;
import dev.sinter.Dataset;
import dev.sinter.Encoders;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.Parse;
import dev.sinter.connect.proto.Read;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;

/** Tables, files, and text that is parsed as a file would be. */
public final class Reads {
    private static final Set<String> FILE_FORMATS = Set.of("csv", "json", "parquet", "text");

    private Reads() {}

    public static DataFrame of(ClientSession client, Read read) {
        if (read.getIsStreaming()) {
            throw SinterException.unsupported("streaming");
        }
        if (read.hasNamedTable()) {
            Read.NamedTable table = read.getNamedTable();
            return client.session().read().options(table.getOptionsMap()).table(table.getUnparsedIdentifier());
        } else if (!read.hasDataSource()) {
            throw new SinterException("42601", "A read needs a table or a data source");
        }
        Read.DataSource source = read.getDataSource();
        checkAllowed(client, source.getFormat());
        return UnknownOptions.without(source.getOptionsMap(), options -> load(client.session(), source, options));
    }

    private static DataFrame load(Session session, Read.DataSource source, Map<String, String> options) {
        DataFrameReader reader = session.read().options(options);
        if (!source.getFormat().isEmpty()) {
            reader.format(source.getFormat());
        }
        StructType schema = source.getSchema().isEmpty() ? null : columns(ProtoTypes.parse(source.getSchema()));
        if (schema != null) {
            reader.schema(schema);
        }
        if (source.getPredicatesCount() > 0) {
            return inParts(reader, source);
        } else if (source.getPathsCount() > 0) {
            return files(session, reader, source);
        }
        // A list of new files may well be empty.
        boolean hasNoFiles = FILE_FORMATS.contains(source.getFormat())
                && options.keySet().stream().noneMatch(key -> key.matches("(?i)paths?"));
        return schema != null && hasNoFiles ? session.emptyDataFrame(schema.asNullable()) : reader.load();
    }

    /** As in Spark, text files without a record have no columns, while a folder without a file is an error. */
    private static DataFrame files(Session session, DataFrameReader reader, Read.DataSource source) {
        String[] paths = source.getPathsList().toArray(String[]::new);
        try {
            return reader.load(paths);
        } catch (SinterException e) {
            if (e.sqlState().equals("42KD9") && source.getFormat().matches("(?i)csv|json")) {
                DataFrame anyColumn = reader.schema("any STRING").load(paths);
                if (anyColumn.inputFiles().length > 0 && anyColumn.isEmpty()) {
                    return session.emptyDataFrame();
                }
            }
            throw e;
        }
    }

    private static DataFrame inParts(DataFrameReader reader, Read.DataSource source) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(source.getOptionsMap());
        String url = options.get("url");
        String table = options.get("dbtable");
        if (!isJdbc(source.getFormat()) || url == null || table == null) {
            throw new SinterException("22023", "Predicates are for the format jdbc, with the options url and dbtable");
        }
        return reader.jdbc(url, table, source.getPredicatesList().toArray(String[]::new), new Properties());
    }

    public static DataFrame parsed(DataFrame text, Parse parse) {
        return UnknownOptions.without(parse.getOptionsMap(), options -> parsed(text, parse, options));
    }

    private static DataFrame parsed(DataFrame text, Parse parse, Map<String, String> options) {
        DataFrameReader reader = text.sparkSession().read().options(options);
        if (parse.hasSchema()) {
            reader.schema(columns(ProtoTypes.read(parse.getSchema())));
        }
        Dataset<String> lines = text.as(Encoders.STRING());
        return switch (parse.getFormat()) {
            case PARSE_FORMAT_CSV -> reader.csv(lines);
            case PARSE_FORMAT_JSON -> reader.json(lines);
            case PARSE_FORMAT_XML -> throw SinterException.unsupported("the format xml");
            default -> throw SinterException.unsupported("parsing text in the format " + parse.getFormat());
        };
    }

    /**
     * The Java API trusts its caller with JDBC. A client is not the application, and a driver reaches any file or host
     * that its URL names.
     */
    public static void checkAllowed(ClientSession client, String format) {
        if (isJdbc(format) && client.state().settings().restrictions().any()) {
            throw new SinterException("42501", "JDBC cannot be used on a server that has file_access or lock_settings");
        }
    }

    /** What to call an extension of the protocol when refusing it. */
    public static String extensionName(Any extension) {
        String type = extension.getTypeUrl().substring(extension.getTypeUrl().lastIndexOf('/') + 1);
        return type.startsWith("delta.")
                ? "Delta Lake's DeltaTable API; use spark.sql with MERGE, UPDATE, DELETE, DESCRIBE HISTORY or VACUUM on delta.`path`"
                : "the extension " + type;
    }

    public static boolean isJdbc(String format) {
        return format.equalsIgnoreCase("jdbc");
    }

    static StructType columns(DataType schema) {
        if (schema instanceof StructType struct) {
            return struct;
        }
        throw new SinterException("42K09", "A schema is a list of columns, not the type " + schema.sql());
    }
}
