package dev.sinter.types;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Named fields in order: the type of a struct, or the schema of a Dataset. Names may repeat. NOT NULL is a constraint
 * on rows that are loaded and no part of the type, so {@code equals} compares names and types alone.
 *
 * <pre>{@code
 * StructType schema = new StructType().add("id", DataTypes.LongType, false).add("tags", "array<string>");
 * }</pre>
 */
@SuppressWarnings("serial")
public final class StructType implements DataType {
    private final Schema declared;
    private final List<Field> fields;

    /** One for each field, or none at all in a type that a query made. */
    private final List<Metadata> metadata;

    /** No fields, to be continued with {@link #add}. */
    public StructType() {
        this(List.of());
    }

    /** Keeps which fields are NOT NULL. */
    public StructType(StructField[] fields) {
        this(schemaOf(fields), Arrays.stream(fields).map(StructField::metadata).toList());
    }

    /** Makes every field nullable, as those of a struct in a query are. */
    public StructType(List<Field> fields) {
        this.fields = unconstrained(fields);
        this.declared = new Schema(this.fields);
        this.metadata = List.of();
    }

    private StructType(Schema declared, List<Metadata> metadata) {
        this.fields = unconstrained(declared.fields());
        this.declared = declared;
        this.metadata = metadata;
    }

    /** A struct of these fields, all nullable. */
    public static StructType of(Field... fields) {
        return new StructType(List.of(fields));
    }

    /** A table's columns, with their constraints. */
    public static StructType of(Schema schema) {
        return new StructType(schema, List.of());
    }

    /** As {@link #of(Schema)}, with the metadata of each column. */
    public static StructType of(Schema schema, List<Metadata> metadata) {
        if (metadata.size() != schema.size()) {
            throw new SinterException("42000", "A struct of " + schema.size() + " fields needs metadata for each");
        }
        return new StructType(schema, List.copyOf(metadata));
    }

    /** Reads columns as CREATE TABLE lists them: {@code id BIGINT NOT NULL, name STRING}. */
    public static StructType fromDDL(String columns) {
        if (SchemaParser.load().parseColumns(columns) instanceof StructType struct) {
            return struct;
        }
        throw new SinterException("42601", "'" + columns + "' is a type, and not a list of columns such as 'a INT'")
                .named("PARSE_SYNTAX_ERROR");
    }

    /** A copy with one more field. */
    public StructType add(StructField field) {
        List<Field> longer = new ArrayList<>(declared.fields());
        longer.add(new Field(field.name(), field.dataType(), field.nullable()));
        List<Metadata> notes =
                new ArrayList<>(metadata.isEmpty() ? Collections.nCopies(size(), Metadata.empty()) : metadata);
        notes.add(field.metadata());
        return new StructType(new Schema(longer), notes);
    }

    public StructType add(String name, DataType type) {
        return add(name, type, true);
    }

    public StructType add(String name, DataType type, boolean nullable) {
        return add(new StructField(name, type, nullable));
    }

    public StructType add(String name, DataType type, boolean nullable, Metadata metadata) {
        return add(new StructField(name, type, nullable, metadata));
    }

    public StructType add(String name, DataType type, boolean nullable, String comment) {
        return add(new StructField(name, type, nullable).withComment(comment));
    }

    public StructType add(String name, String type, boolean nullable, String comment) {
        return add(name, DataType.fromDDL(type), nullable, comment);
    }

    /** Takes the type as SQL writes it. */
    public StructType add(String name, String type) {
        return add(name, type, true);
    }

    public StructType add(String name, String type, boolean nullable) {
        return add(name, DataType.fromDDL(type), nullable);
    }

    public StructType add(String name, String type, boolean nullable, Metadata metadata) {
        return add(name, DataType.fromDDL(type), nullable, metadata);
    }

    /** The fields as they were declared, in a new array. */
    public StructField[] fields() {
        StructField[] array = new StructField[size()];
        Arrays.setAll(array, this::apply);
        return array;
    }

    /** The fields as a query sees them, all nullable. */
    public List<Field> fieldList() {
        return fields;
    }

    /** The fields as the columns of a table, with their constraints. */
    public Schema toSchema() {
        return declared;
    }

    public String[] fieldNames() {
        String[] names = new String[size()];
        Arrays.setAll(names, i -> field(i).name());
        return names;
    }

    /** The same as {@link #fieldNames}. */
    public String[] names() {
        return fieldNames();
    }

    /** The number of fields. */
    public int size() {
        return fields.size();
    }

    /** The same as {@link #size}. */
    public int length() {
        return size();
    }

    public boolean isEmpty() {
        return fields.isEmpty();
    }

    /** The element of {@link #fieldList} at a position, counted from 0. */
    public Field field(int ordinal) {
        return fields.get(ordinal);
    }

    /** As {@link Schema#indexOf}. */
    public int fieldIndex(String name) {
        return declared.indexOf(name);
    }

    /** The field at a position, counted from 0. */
    public StructField apply(int ordinal) {
        if (ordinal < 0 || ordinal >= size()) {
            throw new SinterException("42703", "There is no field " + ordinal + " in " + sql());
        }
        Field field = declared.field(ordinal);
        return new StructField(
                field.name(),
                field.type(),
                field.nullable(),
                metadata.isEmpty() ? Metadata.empty() : metadata.get(ordinal));
    }

    public StructField apply(String name) {
        return apply(fieldIndex(name));
    }

    /** The fields' texts, with nothing between them. */
    public String mkString() {
        return mkString("");
    }

    public String mkString(String separator) {
        return Arrays.stream(fields()).map(StructField::toString).collect(Collectors.joining(separator));
    }

    public boolean nonEmpty() {
        return !isEmpty();
    }

    /** Text that {@link #fromDDL} reads. */
    public String toDDL() {
        StringJoiner text = new StringJoiner(",");
        for (StructField field : fields()) {
            text.add(field.toDDL());
        }
        return text.toString();
    }

    /** The tree that {@code printSchema} prints. */
    public String treeString() {
        return treeString(Integer.MAX_VALUE);
    }

    /** The first levels of the tree, or with 0 all. */
    public String treeString(int levels) {
        return TypeText.tree(this, levels > 0 ? levels : Integer.MAX_VALUE);
    }

    public void printTreeString() {
        System.out.println(treeString());
    }

    @Override
    public StructType asNullable() {
        List<Field> nullable = new ArrayList<>(size());
        int parts = 0;
        for (Field field : fields) {
            parts = TypeLimits.check(field.type(), parts);
            nullable.add(new Field(field.name(), field.type().asNullable()));
        }
        return new StructType(nullable);
    }

    @Override
    public List<DataType> children() {
        return declared.types();
    }

    @Override
    public TypeKind kind() {
        return TypeKind.STRUCT;
    }

    @Override
    public Layout layout() {
        return Layout.NESTED;
    }

    @Override
    public String sql() {
        StringJoiner text = new StringJoiner(",", "struct<", ">");
        for (Field field : fields) {
            text.add(field.name() + ":" + field.type().sql());
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StructType that && fields.equals(that.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return "StructType(" + mkString(",") + ")";
    }

    private static Schema schemaOf(StructField[] fields) {
        List<Field> columns = new ArrayList<>(fields.length);
        for (StructField field : fields) {
            columns.add(new Field(field.name(), field.dataType(), field.nullable()));
        }
        return new Schema(columns);
    }

    private static List<Field> unconstrained(List<Field> fields) {
        List<Field> nullable = new ArrayList<>(fields.size());
        for (Field field : fields) {
            nullable.add(new Field(field.name(), field.type()));
        }
        return List.copyOf(nullable);
    }
}
