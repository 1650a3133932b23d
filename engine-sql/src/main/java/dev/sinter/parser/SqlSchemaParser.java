package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import dev.sinter.types.SchemaParser;
import java.util.List;
import java.util.Locale;

/** Reads the schema strings of functions such as {@code from_json}. */
public final class SqlSchemaParser implements SchemaParser {
    @Override
    public DataType parse(String schema) {
        return parse(schema, false);
    }

    @Override
    public DataType parseForReading(String schema) {
        String start = schema.stripLeading();
        return start.startsWith("{") || start.startsWith("\"")
                ? DataType.fromJson(schema).asNullable()
                : parse(schema, schema.toUpperCase(Locale.ROOT).contains("NOT NULL"));
    }

    private static DataType parse(String schema, boolean asInCast) {
        try {
            return typeOrFields(schema, asInCast);
        } catch (SinterException e) {
            // Its place is one in the schema string, and the caller adds the one in the statement.
            throw new SinterException(e.sqlState(), e.reason() + ", in the schema " + Names.quote(schema), e)
                    .namedAs(e);
        }
    }

    @Override
    public DataType parseColumns(String schema) {
        try {
            return SqlParser.columns("struct<" + schema + "\n>");
        } catch (SinterException e) {
            if (!e.sqlState().equals("42601")) {
                throw e;
            }
            return parse(schema);
        }
    }

    @Override
    public List<String> keywords() {
        return Keywords.all().stream().sorted().toList();
    }

    private static DataType typeOrFields(String schema, boolean asInCast) {
        try {
            return asInCast ? SqlParser.castTarget(schema) : SqlParser.type(schema);
        } catch (SinterException e) {
            if (!e.sqlState().equals("42601")) {
                throw e;
            }
            String struct = "struct<" + schema + "\n>";
            return asInCast ? SqlParser.castTarget(struct) : SqlParser.type(struct);
        }
    }
}
