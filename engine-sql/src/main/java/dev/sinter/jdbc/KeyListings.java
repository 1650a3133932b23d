package dev.sinter.jdbc;

import dev.sinter.catalog.Listing;
import dev.sinter.catalog.TableDefinition.Constraint;
import dev.sinter.coercion.Widening;
import dev.sinter.types.Field;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The rows of the database metadata that describe keys. */
final class KeyListings {
    /** One column of a key, whose position counts from 1. */
    private record Part(Listing table, Constraint key, String column, short position) {}

    private KeyListings() {}

    /** Those that are not enforced too, since tools find a row by them. */
    static ListedRows primaryKeys(List<Listing> tables) {
        ListedRows rows = new ListedRows("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:short PK_NAME");
        List<Part> parts = partsOf(tables);
        parts.sort(Comparator.comparing(Part::column));
        for (Part part : parts) {
            Listing table = part.table();
            if (part.key().kind() == Constraint.Kind.PRIMARY) {
                rows.add(
                        CatalogListings.catalogOf(table),
                        CatalogListings.schemaOf(table),
                        table.name(),
                        part.column(),
                        part.position(),
                        part.key().name());
            }
        }
        return rows;
    }

    /** Each enforced key is a unique index. */
    static ListedRows indexes(List<Listing> tables) {
        ListedRows rows = new ListedRows("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short
                ORDINAL_POSITION:short COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION
                """);
        List<Part> parts = partsOf(tables);
        parts.removeIf(part -> !part.table().definition().enforces(part.key()));
        parts.sort(Comparator.comparing(part -> String.valueOf(part.key().name())));
        for (Part part : parts) {
            Listing table = part.table();
            rows.add(
                    CatalogListings.catalogOf(table),
                    CatalogListings.schemaOf(table),
                    table.name(),
                    false,
                    null,
                    part.key().name(),
                    DatabaseMetaData.tableIndexOther,
                    part.position(),
                    part.column(),
                    null,
                    null,
                    null,
                    null);
        }
        return rows;
    }

    private static List<Part> partsOf(List<Listing> tables) {
        List<Part> parts = new ArrayList<>();
        for (Listing table : tables) {
            for (Constraint key : table.definition().constraints()) {
                short position = 0;
                for (String column : key.isKey() ? key.columns() : List.<String>of()) {
                    List<Field> fields =
                            Objects.requireNonNull(table.entry()).schema().fields();
                    int ordinal = Widening.indexOf(fields, column);
                    parts.add(new Part(
                            table,
                            key,
                            ordinal < 0 ? column : fields.get(ordinal).name(),
                            ++position));
                }
            }
        }
        return parts;
    }
}
