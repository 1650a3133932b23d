package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A schema's node as a SQL value, once the groups that only wrap lists and maps are seen through.
 *
 * @param present the definition level from which the value is not NULL
 * @param repeated for a list or a map, the node that occurs once for each element; otherwise the node itself
 * @param parts the fields; the element; or the key and the value
 */
record ValueShape(String name, Form form, SchemaNode node, int present, SchemaNode repeated, List<ValueShape> parts) {
    ValueShape(Form form, SchemaNode node, int present, SchemaNode repeated, List<ValueShape> parts) {
        this(node.name(), form, node, present, repeated, parts);
    }

    enum Form {
        LEAF,
        STRUCT,
        LIST,
        MAP,
        /** Its parts are those of a struct. */
        VARIANT,
        /** A group that stands for no SQL value. */
        UNREADABLE
    }

    /** A field of a group. One that repeats outside any list or map is a list that cannot be NULL. */
    static ValueShape of(SchemaNode node) {
        return node.repeated()
                ? new ValueShape(Form.LIST, node, node.definitionLevel() - 1, node, List.of(single(node)))
                : single(node);
    }

    /** This value under a table's names, without the fields for which the table has none. */
    ValueShape named(StoredField stored) {
        List<ValueShape> named = new ArrayList<>();
        if (form == Form.STRUCT && stored.isStruct()) {
            Map<Object, ValueShape> byKey = new HashMap<>();
            for (ValueShape part : parts) {
                byKey.put(part.name, part);
                byKey.put(part.node.fieldId(), part);
            }
            for (StoredField field : stored.parts()) {
                ValueShape part = field.id() >= 0 ? byKey.get(field.id()) : byKey.get(field.storedName());
                part = part == null && field.id() < 0 ? field(field.storedName()) : part;
                if (part != null) {
                    named.add(part.named(field));
                }
            }
        } else {
            boolean alike = !stored.isStruct() && stored.parts().size() == parts.size();
            for (ValueShape part : parts) {
                named.add(alike ? part.named(stored.parts().get(named.size())) : part);
            }
        }
        return new ValueShape(stored.name(), form, node, present, repeated, named);
    }

    /**
     * The SQL type. What has none is shown as binary, and fails when it is read.
     *
     * @param counts if given, a leaf that has only NULLs by this footer is {@code void}
     */
    DataType type(@Nullable Footer counts) {
        return switch (form) {
            case LEAF ->
                (node.annotation().kind() == Kind.NULL
                                        && node.physical() == PhysicalType.INT32
                                        && node.definitionLevel() > 0)
                                || (counts != null && counts.countsOnlyNulls(node))
                        ? AtomicType.NULL
                        : Objects.requireNonNullElse(ParquetTypes.typeOf(node), AtomicType.BINARY);
            case LIST -> new ArrayType(parts.get(0).type(counts));
            case MAP -> new MapType(parts.get(0).type(counts), parts.get(1).type(counts));
            case VARIANT -> AtomicType.VARIANT;
            case UNREADABLE -> AtomicType.BINARY;
            case STRUCT -> {
                List<Field> fields = new ArrayList<>(parts.size());
                for (ValueShape part : parts) {
                    fields.add(new Field(part.name(), part.type(counts)));
                }
                yield new StructType(fields);
            }
        };
    }

    /** The field of a struct with exactly this name, or else the one that has it in another case. */
    @Nullable
    ValueShape field(String name) {
        ValueShape found = field(name, true);
        return found == null ? field(name, false) : found;
    }

    static ValueShape struct(SchemaNode group) {
        List<ValueShape> fields = new ArrayList<>(group.children().size());
        for (SchemaNode child : group.children()) {
            fields.add(of(child));
        }
        return new ValueShape(Form.STRUCT, group, group.definitionLevel(), group, fields);
    }

    private @Nullable ValueShape field(String name, boolean exactly) {
        ValueShape found = null;
        for (ValueShape part : parts) {
            if (exactly ? part.name().equals(name) : part.name().equalsIgnoreCase(name)) {
                if (found != null) {
                    throw new SinterException("42702", "several columns are named `" + name + "`");
                }
                found = part;
            }
        }
        return found;
    }

    /** One occurrence of a node, whether it repeats or not. */
    private static ValueShape single(SchemaNode node) {
        int present = node.definitionLevel();
        if (node.isLeaf()) {
            return new ValueShape(Form.LEAF, node, present, node, List.of());
        }
        List<SchemaNode> children = node.children();
        Kind kind = node.annotation().kind();
        boolean wraps = children.size() == 1 && children.get(0).repeated();
        if (kind == Kind.LIST && wraps) {
            SchemaNode inner = children.get(0);
            ValueShape element =
                    isElement(inner, node) ? single(inner) : of(inner.children().get(0));
            return new ValueShape(Form.LIST, node, present, inner, List.of(element));
        }
        if ((kind == Kind.MAP || kind == Kind.MAP_KEY_VALUE) && wraps) {
            SchemaNode entry = children.get(0);
            List<ValueShape> parts = struct(entry).parts;
            if (parts.size() == 1 || parts.size() == 2) {
                // A map without values is the list of its keys.
                return new ValueShape(parts.size() == 1 ? Form.LIST : Form.MAP, node, present, entry, parts);
            }
        }
        if (children.isEmpty() || kind == Kind.LIST || kind == Kind.MAP) {
            return new ValueShape(Form.UNREADABLE, node, present, node, List.of());
        }
        return kind == Kind.VARIANT
                ? new ValueShape(Form.VARIANT, node, present, node, struct(node).parts)
                : struct(node);
    }

    /** The format's rules for older lists, whose repeated node is the element itself rather than a wrapper of it. */
    private static boolean isElement(SchemaNode repeated, SchemaNode list) {
        return repeated.children().size() != 1
                || repeated.children().get(0).repeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }
}
