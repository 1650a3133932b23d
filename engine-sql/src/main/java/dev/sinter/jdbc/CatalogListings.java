package dev.sinter.jdbc;

import dev.sinter.SinterException;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.EntryName;
import dev.sinter.catalog.Listing;
import dev.sinter.catalog.Routine;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.TextLimit;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists what a connection's session can see. A temporary view has no catalog, and no schema unless it is global. */
final class CatalogListings {
    private static final List<String> TABLE_TYPES = List.of("TABLE", "VIEW");

    private final SinterConnection connection;

    CatalogListings(SinterConnection connection) {
        this.connection = connection;
    }

    ListedRows schemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        ListedRows rows = new ListedRows("TABLE_SCHEM TABLE_CATALOG");
        schemaNames(catalog, schema)
                .forEach(name -> rows.add(name, name.equals(Catalog.GLOBAL_TEMP) ? null : Catalog.NAME));
        return rows;
    }

    ListedRows tableTypes() {
        ListedRows rows = new ListedRows("TABLE_TYPE");
        TABLE_TYPES.forEach(rows::add);
        return rows;
    }

    ListedRows tables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        ListedRows rows = new ListedRows("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION
                """);
        List<Listing> entries = entries(catalog, schema, table);
        for (String type : TABLE_TYPES) {
            if (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)) {
                for (Listing entry : entries) {
                    if (type.equals(entry.view() ? "VIEW" : "TABLE")) {
                        rows.add(
                                catalogOf(entry),
                                schemaOf(entry),
                                entry.name(),
                                type,
                                entry.definition().comment(),
                                null,
                                null,
                                null,
                                null,
                                null);
                    }
                }
            }
        }
        return rows;
    }

    ListedRows columns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        ListedRows rows = new ListedRows("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
                DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA
                SCOPE_TABLE SOURCE_DATA_TYPE:short IS_AUTOINCREMENT IS_GENERATEDCOLUMN
                """);
        SearchPattern wanted = new SearchPattern(column);
        for (Listing entry : entries(catalog, schema, table)) {
            List<Field> fields = ask(entry::columns);
            for (int i = 0; i < fields.size(); i++) {
                if (wanted.matches(fields.get(i).name())) {
                    describe(entry, fields.get(i), i + 1, rows);
                }
            }
        }
        return rows;
    }

    /** A built-in function belongs to no schema and can be called from any, so it is listed for none and for each. */
    ListedRows functions(@Nullable String catalog, @Nullable String schema, @Nullable String name) throws SQLException {
        ListedRows rows =
                new ListedRows("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        if (coversNoSchema(catalog, schema) || !schemaNames(catalog, schema).isEmpty()) {
            SearchPattern wanted = new SearchPattern(name);
            FunctionRegistry functions = connection.session().extensions().functions();
            for (String function : new TreeSet<>(functions.names())) {
                if (wanted.matches(function)) {
                    int kind = functions.isGenerator(function)
                            ? DatabaseMetaData.functionReturnsTable
                            : DatabaseMetaData.functionNoTable;
                    rows.add(null, null, function, null, kind, function);
                }
            }
        }
        for (Routine routine : routines(catalog, schema, name)) {
            EntryName id = routine.id();
            rows.add(
                    id.isTemporary() ? null : Catalog.NAME,
                    id.isTemporary() ? null : id.schema(),
                    id.name(),
                    routine.characteristics().comment(),
                    routine.signature().table()
                            ? DatabaseMetaData.functionReturnsTable
                            : DatabaseMetaData.functionNoTable,
                    id.name());
        }
        return rows;
    }

    /** The parameters and results of the functions that are written in SQL. */
    ListedRows functionColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, @Nullable String column)
            throws SQLException {
        ListedRows rows = new ListedRows("""
                FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int TYPE_NAME
                PRECISION:int LENGTH:int SCALE:short RADIX:short NULLABLE:short REMARKS CHAR_OCTET_LENGTH:int
                ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME
                """);
        SearchPattern wanted = new SearchPattern(column);
        for (Routine routine : routines(catalog, schema, name)) {
            Routine.Signature signature = routine.signature();
            if (!signature.table()) {
                describe(routine, signature.results(), DatabaseMetaData.functionReturn, wanted, rows);
            }
            describe(routine, signature.parameters(), DatabaseMetaData.functionColumnIn, wanted, rows);
            if (signature.table()) {
                describe(routine, signature.results(), DatabaseMetaData.functionColumnResult, wanted, rows);
            }
        }
        return rows;
    }

    private List<Routine> routines(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        List<Routine> found = new ArrayList<>();
        if (coversNoSchema(catalog, schema)) {
            found.addAll(ask(known -> known.routines().in("")));
        }
        for (String each : schemaNames(catalog, schema)) {
            found.addAll(ask(known -> known.routines().in(each)));
        }
        SearchPattern wanted = new SearchPattern(name);
        found.removeIf(routine -> !wanted.matches(routine.id().name()));
        return found;
    }

    private static void describe(
            Routine routine, List<Routine.Slot> slots, int kind, SearchPattern wanted, ListedRows rows) {
        EntryName id = routine.id();
        boolean isValue = kind == DatabaseMetaData.functionReturn;
        for (int i = 0; i < slots.size(); i++) {
            Routine.Slot slot = slots.get(i);
            String name = isValue ? "" : slot.name();
            JdbcType type = JdbcType.of(new Field(name, slot.type()));
            if (wanted.matches(name)) {
                rows.add(
                        id.isTemporary() ? null : Catalog.NAME,
                        id.isTemporary() ? null : id.schema(),
                        id.name(),
                        name,
                        kind,
                        type.code(),
                        slot.type().sql(),
                        type.precision() == 0 ? null : type.precision(),
                        null,
                        type.scale(),
                        slot.type().isNumeric() ? 10 : null,
                        DatabaseMetaData.functionNullable,
                        slot.comment(),
                        null,
                        isValue ? 0 : i + 1,
                        "YES",
                        id.name());
            }
        }
    }

    private static void describe(Listing entry, Field field, int position, ListedRows rows) {
        JdbcType type = JdbcType.of(field);
        TextLimit limit = field.limit();
        boolean text = field.type() == AtomicType.STRING;
        boolean hasDigits = (field.type().isNumeric() && !field.type().isFloating()) || type.scale() > 0;
        // A character takes up to four bytes.
        int octets = (int) Math.min(Integer.MAX_VALUE, 4L * type.precision());
        rows.add(
                catalogOf(entry),
                schemaOf(entry),
                entry.name(),
                field.name(),
                type.code(),
                text && limit != null ? limit.sql() : field.type().sql(),
                type.precision() == 0 ? null : type.precision(),
                null,
                hasDigits ? type.scale() : null,
                field.type().isNumeric() ? 10 : null,
                field.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
                entry.definition().notes().comment(List.of(field.name())),
                entry.definition().notes().defaultOf(field.name()),
                null,
                null,
                text || field.type() == AtomicType.BINARY ? octets : null,
                position,
                field.nullable() ? "YES" : "NO",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    /** The matching entries in the order of catalog, schema and name, where null comes first. */
    /** The tables of some names, which are no patterns. */
    List<Listing> named(@Nullable String catalog, @Nullable String schema, @Nullable String table) throws SQLException {
        return entries(catalog, SearchPattern.exactly(schema), SearchPattern.exactly(table));
    }

    private List<Listing> entries(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        List<String> schemas = schemaNames(catalog, schema);
        if (coversNoSchema(catalog, schema)) {
            schemas.add(0, "");
        }
        SearchPattern wanted = new SearchPattern(table);
        return ask(tables -> Listing.of(tables, schemas)).stream()
                .filter(entry -> wanted.matches(entry.name()))
                .toList();
    }

    private List<String> schemaNames(@Nullable String catalog, @Nullable String schema) throws SQLException {
        List<String> found = new ArrayList<>();
        if (coversNoSchema(catalog, null)
                && !ask(tables -> tables.entriesIn(Catalog.GLOBAL_TEMP)).isEmpty()) {
            found.add(Catalog.GLOBAL_TEMP);
        }
        if (catalog == null || catalog.equalsIgnoreCase(Catalog.NAME)) {
            found.addAll(ask(Listing::schemas));
        }
        SearchPattern wanted = new SearchPattern(schema);
        found.removeIf(name -> !wanted.matches(name));
        return found;
    }

    private <T> T ask(Function<Catalog, T> question) throws SQLException {
        try {
            return question.apply(connection.session().catalog());
        } catch (SinterException e) {
            throw JdbcErrors.from(e);
        }
    }

    /** Tools pass the connection's catalog to mean all that it can see. */
    private static boolean coversNoSchema(@Nullable String catalog, @Nullable String schema) {
        return (catalog == null || catalog.isEmpty() || catalog.equalsIgnoreCase(Catalog.NAME))
                && new SearchPattern(schema).matches("");
    }

    static @Nullable String catalogOf(Listing entry) {
        return entry.temporary() ? null : Catalog.NAME;
    }

    static @Nullable String schemaOf(Listing entry) {
        return entry.schema().isEmpty() ? null : entry.schema();
    }
}
