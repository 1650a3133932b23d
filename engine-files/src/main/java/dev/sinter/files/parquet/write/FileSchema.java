package dev.sinter.files.parquet.write;

import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_FIELD_ID;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_NAME;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_NUM_CHILDREN;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_REPETITION_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_TYPE_LENGTH;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.column.ParquetTypes;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.ThriftWriter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A schema in Parquet's terms: its elements for the footer, its leaves, and a shredder for each column. */
final class FileSchema {
    private static final int REQUIRED = 0;
    private static final int OPTIONAL = 1;
    private static final int REPEATED = 2;

    final List<Leaf> leaves = new ArrayList<>();
    final Shredder[] columns;
    final List<ThriftWriter> elements = new ArrayList<>();

    private final Iterator<Integer> ids;

    FileSchema(Schema schema) {
        this(schema, List.of());
    }

    FileSchema(Schema schema, List<Integer> fieldIds) {
        ids = fieldIds.iterator();
        if (schema.size() == 0) {
            throw SinterException.unsupported("writing a Parquet file without columns")
                    .named("EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE");
        }
        elements.add(new ThriftWriter().text(ELEMENT_NAME, "schema").number(ELEMENT_NUM_CHILDREN, schema.size()));
        columns = fields(List.of(), schema.fields(), 0, 0);
    }

    /** Refuses what the format cannot hold, which translating a schema finds. */
    static void check(Schema schema) {
        new FileSchema(schema);
    }

    private Shredder[] fields(List<String> parent, List<Field> fields, int definition, int repetition) {
        Set<String> names = new HashSet<>();
        Shredder[] shredders = new Shredder[fields.size()];
        for (int i = 0; i < shredders.length; i++) {
            List<String> path = below(parent, fields.get(i).name());
            if (!names.add(fields.get(i).name().toLowerCase(Locale.ROOT))) {
                throw new SinterException(
                        "42711",
                        "Several columns are named " + quoted(path) + ", so they cannot be written: rename one");
            }
            int element = elements.size();
            int id = ids.hasNext() ? ids.next() : -1;
            shredders[i] = add(path, fields.get(i).type(), OPTIONAL, definition, repetition);
            if (id >= 0) {
                elements.get(element).number(ELEMENT_FIELD_ID, id);
            }
        }
        return shredders;
    }

    private Shredder add(List<String> path, DataType type, int presence, int outerDefinition, int repetition) {
        int definition = outerDefinition + (presence == OPTIONAL ? 1 : 0);
        Shredder[] children = {};
        if (type instanceof StructType struct && !struct.isEmpty()) {
            group(path, presence, struct.size());
            children = fields(path, struct.fieldList(), definition, repetition);
        } else if (type instanceof ArrayType array) {
            Annotations.list(group(path, presence, 1));
            List<String> entry = below(path, "list");
            group(entry, REPEATED, 1);
            children = new Shredder[] {
                add(below(entry, "element"), array.element(), OPTIONAL, definition + 1, repetition + 1)
            };
        } else if (type instanceof MapType map) {
            Annotations.map(group(path, presence, 1));
            List<String> entry = below(path, "key_value");
            group(entry, REPEATED, 2);
            children = new Shredder[] {
                add(below(entry, "key"), map.key(), REQUIRED, definition + 1, repetition + 1),
                add(below(entry, "value"), map.value(), OPTIONAL, definition + 1, repetition + 1)
            };
        } else if (type == AtomicType.VARIANT) {
            Annotations.variant(group(path, presence, 2));
            children = new Shredder[] {
                add(below(path, "metadata"), AtomicType.BINARY, REQUIRED, definition, repetition),
                add(below(path, "value"), AtomicType.BINARY, REQUIRED, definition, repetition)
            };
        } else {
            leaf(new Leaf(path, type, storageOf(path, type), definition, repetition), presence);
        }
        return new Shredder(children, definition - 1, repetition, leaves.size() - 1);
    }

    private ThriftWriter group(List<String> path, int presence, int children) {
        return named(new ThriftWriter(), path, presence).number(ELEMENT_NUM_CHILDREN, children);
    }

    private void leaf(Leaf leaf, int presence) {
        leaves.add(leaf);
        ThriftWriter element = new ThriftWriter().number(ELEMENT_TYPE, leaf.physicalType().code);
        if (leaf.physicalType() == PhysicalType.FIXED_LEN_BYTE_ARRAY) {
            element.number(ELEMENT_TYPE_LENGTH, leaf.fixedLength());
        }
        Annotations.primitive(
                named(element, leaf.path(), presence), leaf.storage().annotation());
    }

    private ThriftWriter named(ThriftWriter element, List<String> path, int presence) {
        elements.add(element);
        return element.number(ELEMENT_REPETITION_TYPE, presence).text(ELEMENT_NAME, path.get(path.size() - 1));
    }

    private static ParquetTypes.Storage storageOf(List<String> path, DataType type) {
        ParquetTypes.Storage storage = ParquetTypes.storageOf(type);
        if (storage == null) {
            throw SinterException.unsupported("writing the column " + quoted(path) + " of type " + type.sql()
                            + " to Parquet without a cast")
                    .named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
        }
        return storage;
    }

    private static List<String> below(List<String> parent, String name) {
        List<String> path = new ArrayList<>(parent);
        path.add(name);
        return path;
    }

    private static String quoted(List<String> path) {
        return "`" + String.join("`.`", path) + "`";
    }
}
