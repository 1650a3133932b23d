package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftReader.BINARY;
import static dev.sinter.files.parquet.metadata.ThriftReader.BOOL;
import static dev.sinter.files.parquet.metadata.ThriftReader.BYTE;
import static dev.sinter.files.parquet.metadata.ThriftReader.I32;
import static dev.sinter.files.parquet.metadata.ThriftReader.I64;
import static dev.sinter.files.parquet.metadata.ThriftReader.STRUCT;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The fields of parquet.thrift that are read, written or required: each with its struct, number and type. A constant is
 * a word for the struct and then the field's own name. Fields that are not here are passed over.
 */
@SuppressWarnings("EnumOrdinal") // An array by struct is looked up for every field that is read.
public enum ThriftField {
    FILE_VERSION(Struct.FILE, 1, I32, Use.REQUIRED),
    FILE_SCHEMA(Struct.FILE, 2, Struct.ELEMENT, Use.REQUIRED_LIST),
    FILE_NUM_ROWS(Struct.FILE, 3, I64, Use.REQUIRED),
    FILE_ROW_GROUPS(Struct.FILE, 4, Struct.GROUP, Use.REQUIRED_LIST),
    FILE_KEY_VALUE_METADATA(Struct.FILE, 5, Struct.PROPERTY, Use.OPTIONAL_LIST),
    FILE_CREATED_BY(Struct.FILE, 6, BINARY, Use.OPTIONAL),
    FILE_COLUMN_ORDERS(Struct.FILE, 7, Struct.ORDER, Use.OPTIONAL_LIST),
    FILE_ENCRYPTION_ALGORITHM(Struct.FILE, 8, Struct.OTHER, Use.OPTIONAL),

    PROPERTY_KEY(Struct.PROPERTY, 1, BINARY, Use.REQUIRED),
    PROPERTY_VALUE(Struct.PROPERTY, 2, BINARY, Use.OPTIONAL),

    ORDER_TYPE_ORDER(Struct.ORDER, 1),
    ORDER_IEEE_754_TOTAL_ORDER(Struct.ORDER, 2),

    ELEMENT_TYPE(Struct.ELEMENT, 1, I32, Use.OPTIONAL),
    ELEMENT_TYPE_LENGTH(Struct.ELEMENT, 2, I32, Use.OPTIONAL),
    ELEMENT_REPETITION_TYPE(Struct.ELEMENT, 3, I32, Use.OPTIONAL),
    ELEMENT_NAME(Struct.ELEMENT, 4, BINARY, Use.REQUIRED),
    ELEMENT_NUM_CHILDREN(Struct.ELEMENT, 5, I32, Use.OPTIONAL),
    ELEMENT_CONVERTED_TYPE(Struct.ELEMENT, 6, I32, Use.OPTIONAL),
    ELEMENT_SCALE(Struct.ELEMENT, 7, I32, Use.OPTIONAL),
    ELEMENT_PRECISION(Struct.ELEMENT, 8, I32, Use.OPTIONAL),
    ELEMENT_FIELD_ID(Struct.ELEMENT, 9, I32, Use.OPTIONAL),
    ELEMENT_LOGICAL_TYPE(Struct.ELEMENT, 10, Struct.LOGICAL, Use.OPTIONAL),

    LOGICAL_STRING(Struct.LOGICAL, 1),
    LOGICAL_MAP(Struct.LOGICAL, 2),
    LOGICAL_LIST(Struct.LOGICAL, 3),
    LOGICAL_ENUM(Struct.LOGICAL, 4),
    LOGICAL_DECIMAL(Struct.LOGICAL, 5, Struct.DECIMAL, Use.OPTIONAL),
    LOGICAL_DATE(Struct.LOGICAL, 6),
    LOGICAL_TIME(Struct.LOGICAL, 7, Struct.TIME, Use.OPTIONAL),
    LOGICAL_TIMESTAMP(Struct.LOGICAL, 8, Struct.TIME, Use.OPTIONAL),
    LOGICAL_INTEGER(Struct.LOGICAL, 10, Struct.INTEGER, Use.OPTIONAL),
    LOGICAL_UNKNOWN(Struct.LOGICAL, 11),
    LOGICAL_JSON(Struct.LOGICAL, 12),
    LOGICAL_UUID(Struct.LOGICAL, 14),
    LOGICAL_FLOAT16(Struct.LOGICAL, 15),
    LOGICAL_VARIANT(Struct.LOGICAL, 16, Struct.VARIANT, Use.OPTIONAL),

    DECIMAL_SCALE(Struct.DECIMAL, 1, I32, Use.REQUIRED),
    DECIMAL_PRECISION(Struct.DECIMAL, 2, I32, Use.REQUIRED),

    TIME_IS_ADJUSTED_TO_UTC(Struct.TIME, 1, BOOL, Use.REQUIRED),
    TIME_UNIT(Struct.TIME, 2, Struct.UNIT, Use.REQUIRED),

    UNIT_MILLIS(Struct.UNIT, 1),
    UNIT_MICROS(Struct.UNIT, 2),
    UNIT_NANOS(Struct.UNIT, 3),

    INTEGER_BIT_WIDTH(Struct.INTEGER, 1, BYTE, Use.REQUIRED),
    INTEGER_IS_SIGNED(Struct.INTEGER, 2, BOOL, Use.REQUIRED),

    VARIANT_SPECIFICATION_VERSION(Struct.VARIANT, 1, BYTE, Use.OPTIONAL),

    GROUP_COLUMNS(Struct.GROUP, 1, Struct.CHUNK, Use.REQUIRED_LIST),
    GROUP_TOTAL_BYTE_SIZE(Struct.GROUP, 2, I64, Use.REQUIRED),
    GROUP_NUM_ROWS(Struct.GROUP, 3, I64, Use.REQUIRED),
    GROUP_FILE_OFFSET(Struct.GROUP, 5, I64, Use.OPTIONAL),
    GROUP_TOTAL_COMPRESSED_SIZE(Struct.GROUP, 6, I64, Use.OPTIONAL),

    CHUNK_FILE_PATH(Struct.CHUNK, 1, BINARY, Use.OPTIONAL),
    CHUNK_FILE_OFFSET(Struct.CHUNK, 2, I64, Use.REQUIRED),
    CHUNK_META_DATA(Struct.CHUNK, 3, Struct.COLUMN, Use.OPTIONAL),
    CHUNK_COLUMN_INDEX_OFFSET(Struct.CHUNK, 6, I64, Use.OPTIONAL),
    CHUNK_COLUMN_INDEX_LENGTH(Struct.CHUNK, 7, I32, Use.OPTIONAL),
    CHUNK_CRYPTO_METADATA(Struct.CHUNK, 8, Struct.OTHER, Use.OPTIONAL),
    CHUNK_ENCRYPTED_COLUMN_METADATA(Struct.CHUNK, 9, BINARY, Use.OPTIONAL),

    COLUMN_TYPE(Struct.COLUMN, 1, I32, Use.REQUIRED),
    COLUMN_ENCODINGS(Struct.COLUMN, 2, I32, Use.REQUIRED_LIST),
    COLUMN_PATH_IN_SCHEMA(Struct.COLUMN, 3, BINARY, Use.REQUIRED_LIST),
    COLUMN_CODEC(Struct.COLUMN, 4, I32, Use.REQUIRED),
    COLUMN_NUM_VALUES(Struct.COLUMN, 5, I64, Use.REQUIRED),
    COLUMN_TOTAL_UNCOMPRESSED_SIZE(Struct.COLUMN, 6, I64, Use.REQUIRED),
    COLUMN_TOTAL_COMPRESSED_SIZE(Struct.COLUMN, 7, I64, Use.REQUIRED),
    COLUMN_DATA_PAGE_OFFSET(Struct.COLUMN, 9, I64, Use.REQUIRED),
    COLUMN_DICTIONARY_PAGE_OFFSET(Struct.COLUMN, 11, I64, Use.OPTIONAL),
    COLUMN_STATISTICS(Struct.COLUMN, 12, Struct.STATISTICS, Use.OPTIONAL),
    COLUMN_ENCODING_STATS(Struct.COLUMN, 13, Struct.TALLY, Use.OPTIONAL_LIST),
    COLUMN_BLOOM_FILTER_OFFSET(Struct.COLUMN, 14, I64, Use.OPTIONAL),

    STATISTICS_MAX(Struct.STATISTICS, 1, BINARY, Use.OPTIONAL),
    STATISTICS_MIN(Struct.STATISTICS, 2, BINARY, Use.OPTIONAL),
    STATISTICS_NULL_COUNT(Struct.STATISTICS, 3, I64, Use.OPTIONAL),
    STATISTICS_DISTINCT_COUNT(Struct.STATISTICS, 4, I64, Use.OPTIONAL),
    STATISTICS_MAX_VALUE(Struct.STATISTICS, 5, BINARY, Use.OPTIONAL),
    STATISTICS_MIN_VALUE(Struct.STATISTICS, 6, BINARY, Use.OPTIONAL),
    STATISTICS_IS_MAX_VALUE_EXACT(Struct.STATISTICS, 7, BOOL, Use.OPTIONAL),
    STATISTICS_IS_MIN_VALUE_EXACT(Struct.STATISTICS, 8, BOOL, Use.OPTIONAL),
    STATISTICS_NAN_COUNT(Struct.STATISTICS, 9, I64, Use.OPTIONAL),

    TALLY_PAGE_TYPE(Struct.TALLY, 1, I32, Use.REQUIRED),
    TALLY_ENCODING(Struct.TALLY, 2, I32, Use.REQUIRED),
    TALLY_COUNT(Struct.TALLY, 3, I32, Use.REQUIRED),

    INDEX_NULL_PAGES(Struct.INDEX, 1, BOOL, Use.REQUIRED_LIST),
    INDEX_MIN_VALUES(Struct.INDEX, 2, BINARY, Use.REQUIRED_LIST),
    INDEX_MAX_VALUES(Struct.INDEX, 3, BINARY, Use.REQUIRED_LIST),
    INDEX_NULL_COUNTS(Struct.INDEX, 5, I64, Use.OPTIONAL_LIST),

    BLOOM_NUM_BYTES(Struct.BLOOM, 1, I32, Use.REQUIRED),
    BLOOM_ALGORITHM(Struct.BLOOM, 2, Struct.CHOICE, Use.REQUIRED),
    BLOOM_HASH(Struct.BLOOM, 3, Struct.CHOICE, Use.REQUIRED),
    BLOOM_COMPRESSION(Struct.BLOOM, 4, Struct.CHOICE, Use.REQUIRED),
    /** Split blocks, XXH64 and no compression. */
    CHOICE_FIRST(Struct.CHOICE, 1),

    PAGE_TYPE(Struct.PAGE, 1, I32, Use.REQUIRED),
    PAGE_UNCOMPRESSED_PAGE_SIZE(Struct.PAGE, 2, I32, Use.REQUIRED),
    PAGE_COMPRESSED_PAGE_SIZE(Struct.PAGE, 3, I32, Use.REQUIRED),
    PAGE_CRC(Struct.PAGE, 4, I32, Use.OPTIONAL),
    PAGE_DATA_PAGE_HEADER(Struct.PAGE, 5, Struct.DATA, Use.OPTIONAL),
    PAGE_DICTIONARY_PAGE_HEADER(Struct.PAGE, 7, Struct.DICTIONARY, Use.OPTIONAL),
    PAGE_DATA_PAGE_HEADER_V2(Struct.PAGE, 8, Struct.V2, Use.OPTIONAL),

    DATA_NUM_VALUES(Struct.DATA, 1, I32, Use.REQUIRED),
    DATA_ENCODING(Struct.DATA, 2, I32, Use.REQUIRED),
    DATA_DEFINITION_LEVEL_ENCODING(Struct.DATA, 3, I32, Use.REQUIRED),
    DATA_REPETITION_LEVEL_ENCODING(Struct.DATA, 4, I32, Use.REQUIRED),
    DATA_STATISTICS(Struct.DATA, 5, Struct.STATISTICS, Use.OPTIONAL),

    DICTIONARY_NUM_VALUES(Struct.DICTIONARY, 1, I32, Use.REQUIRED),
    DICTIONARY_ENCODING(Struct.DICTIONARY, 2, I32, Use.REQUIRED),

    V2_NUM_VALUES(Struct.V2, 1, I32, Use.REQUIRED),
    V2_NUM_NULLS(Struct.V2, 2, I32, Use.REQUIRED),
    V2_NUM_ROWS(Struct.V2, 3, I32, Use.REQUIRED),
    V2_ENCODING(Struct.V2, 4, I32, Use.REQUIRED),
    V2_DEFINITION_LEVELS_BYTE_LENGTH(Struct.V2, 5, I32, Use.REQUIRED),
    V2_REPETITION_LEVELS_BYTE_LENGTH(Struct.V2, 6, I32, Use.REQUIRED),
    V2_IS_COMPRESSED(Struct.V2, 7, BOOL, Use.OPTIONAL),
    V2_STATISTICS(Struct.V2, 8, Struct.STATISTICS, Use.OPTIONAL);

    /** The structs and unions, with their names in parquet.thrift. */
    public enum Struct {
        FILE("FileMetaData"),
        PROPERTY("KeyValue"),
        ORDER("ColumnOrder"),
        ELEMENT("SchemaElement"),
        LOGICAL("LogicalType"),
        DECIMAL("DecimalType"),
        TIME("TimeType or TimestampType"),
        UNIT("TimeUnit"),
        INTEGER("IntType"),
        VARIANT("VariantType"),
        GROUP("RowGroup"),
        CHUNK("ColumnChunk"),
        COLUMN("ColumnMetaData"),
        STATISTICS("Statistics"),
        TALLY("PageEncodingStats"),
        INDEX("ColumnIndex"),
        BLOOM("BloomFilterHeader"),
        CHOICE("a Bloom filter's algorithm, hash or compression"),
        PAGE("PageHeader"),
        DATA("DataPageHeader"),
        DICTIONARY("DictionaryPageHeader"),
        V2("DataPageHeaderV2"),
        /** Any whose fields do not matter. */
        OTHER("");

        private final String title;

        Struct(String title) {
            this.title = title;
        }
    }

    /** Flags for whether a field must be there, and whether it is a list of its type. */
    private static final class Use {
        static final int OPTIONAL = 0;
        static final int REQUIRED = 1;
        static final int OPTIONAL_LIST = 2;
        static final int REQUIRED_LIST = REQUIRED | OPTIONAL_LIST;
    }

    /** For each struct, by its ordinal, its fields by number. */
    private static final @Nullable ThriftField[][] BY_NUMBER = new ThriftField[Struct.values().length][0];

    /** Likewise, a bit for the number of each required field. */
    private static final int[] REQUIRED = new int[BY_NUMBER.length];

    static {
        for (ThriftField field : values()) {
            // A struct's fields are listed in rising order.
            @Nullable ThriftField[] fields = new ThriftField[field.id + 1];
            System.arraycopy(of(field.owner), 0, fields, 0, of(field.owner).length);
            fields[field.id] = field;
            BY_NUMBER[field.owner.ordinal()] = fields;
            REQUIRED[field.owner.ordinal()] |= field.required ? 1 << field.id : 0;
        }
    }

    final Struct owner;
    final int id;
    /** The Thrift type of the value, or of a list's elements. */
    final int type;
    /** Which struct that is, if it is one. */
    final Struct content;

    final boolean required;
    final boolean list;

    /** A member of a union that has no fields of its own. */
    ThriftField(Struct owner, int id) {
        this(owner, id, Struct.OTHER, Use.OPTIONAL);
    }

    ThriftField(Struct owner, int id, Struct content, int use) {
        this(owner, id, STRUCT, content, use);
    }

    ThriftField(Struct owner, int id, int type, int use) {
        this(owner, id, type, Struct.OTHER, use);
    }

    ThriftField(Struct owner, int id, int type, Struct content, int use) {
        this.owner = owner;
        this.id = id;
        this.type = type;
        this.content = content;
        required = (use & Use.REQUIRED) != 0;
        list = (use & Use.OPTIONAL_LIST) != 0;
    }

    /** A struct's fields by number, with gaps. */
    static @Nullable ThriftField[] of(Struct struct) {
        return BY_NUMBER[struct.ordinal()];
    }

    /** A bit for the number of each field that a struct must have. */
    static int requiredIn(Struct struct) {
        return REQUIRED[struct.ordinal()];
    }

    /** Words for an error: "the field row_groups of FileMetaData". */
    String describe() {
        return "the field " + name().substring(owner.name().length() + 1).toLowerCase(Locale.ROOT) + " of "
                + owner.title;
    }
}
