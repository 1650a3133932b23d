package dev.sinter.jdbc;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.TypeKind;
import java.sql.DatabaseMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The rows of {@code getTypeInfo}: by JDBC type, and within one the closest match first. */
final class TypeListing {
    private final ListedRows rows = new ListedRows("""
            TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS NULLABLE:short
            CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean FIXED_PREC_SCALE:boolean
            AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short MAXIMUM_SCALE:short SQL_DATA_TYPE:int
            SQL_DATETIME_SUB:int NUM_PREC_RADIX:int
            """);

    private TypeListing() {}

    static ListedRows rows() {
        List<JdbcType.Listed> all = new ArrayList<>();
        for (TypeKind kind : TypeKind.values()) {
            all.addAll(JdbcType.listed(kind));
        }
        all.sort(Comparator.comparingInt(TypeListing::code));
        TypeListing types = new TypeListing();
        all.forEach(types::add);
        return types.rows;
    }

    private static int code(JdbcType.Listed listed) {
        return listed.name().equals("char")
                ? Types.CHAR
                : JdbcType.of(listed.type()).code();
    }

    private void add(JdbcType.Listed listed) {
        DataType type = listed.type();
        JdbcType described = JdbcType.of(type);
        boolean text = type == AtomicType.STRING;
        int searchable = text ? DatabaseMetaData.typeSearchable : DatabaseMetaData.typePredBasic;
        rows.add(
                listed.name(),
                code(listed),
                described.precision(),
                listed.prefix(),
                listed.suffix(),
                listed.parameters(),
                DatabaseMetaData.typeNullable,
                text,
                type instanceof MapType ? DatabaseMetaData.typePredNone : searchable,
                false,
                false,
                false,
                null,
                type.isNumeric() ? 0 : described.scale(),
                described.scale(),
                null,
                null,
                type.isNumeric() ? 10 : null);
    }
}
