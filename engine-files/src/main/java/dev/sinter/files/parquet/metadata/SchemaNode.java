package dev.sinter.files.parquet.metadata;

import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_NAME;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_NUM_CHILDREN;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_REPETITION_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_TYPE;
import static dev.sinter.files.parquet.metadata.ThriftField.ELEMENT_TYPE_LENGTH;

import dev.sinter.SinterException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A node of a file's schema: a group, or a leaf, which has a chunk in each row group.
 *
 * @param path the names from the root's child down, joined by dots
 * @param width the bytes of one value, or 0 for booleans, byte arrays and groups
 * @param definitionLevel the optional and repeated nodes on the path, this one included
 * @param repetitionLevel the repeated nodes on the path, this one included
 * @param leaf the position of a leaf's chunk in a row group, or -1 for a group
 * @param fieldId the number by which a table knows the node whatever its name, or -1
 */
public record SchemaNode(
        String name,
        String path,
        boolean repeated,
        PhysicalType physical,
        int width,
        Annotation annotation,
        int definitionLevel,
        int repetitionLevel,
        int leaf,
        int fieldId,
        List<SchemaNode> children) {
    /** The most nodes on a path. A list or a map takes two. */
    public static final int MAX_DEPTH = 200;

    public boolean isLeaf() {
        return leaf >= 0;
    }

    /** Builds the tree whose nodes a footer lists depth first, and collects its leaves. */
    static SchemaNode root(List<ThriftStruct> elements, List<SchemaNode> leaves) {
        Iterator<ThriftStruct> rest = elements.iterator();
        SchemaNode root = parse(rest, "", 0, 0, 0, leaves);
        if (rest.hasNext()) {
            throw Corruption.of("the schema has nodes that belong to no group");
        }
        return root;
    }

    private static SchemaNode parse(
            Iterator<ThriftStruct> rest, String prefix, int depth, int defined, int repeats, List<SchemaNode> leaves) {
        if (!rest.hasNext()) {
            throw Corruption.of("the schema has fewer nodes than its groups count");
        }
        if (depth > MAX_DEPTH) {
            throw new SinterException("54000", "the schema is nested more than " + MAX_DEPTH + " deep");
        }
        ThriftStruct element = rest.next();
        String name = element.text(ELEMENT_NAME);
        String path = depth == 0 ? "" : prefix + name;
        long repetition =
                depth == 0 ? 0 : element.count(ELEMENT_REPETITION_TYPE, 2, "the repetition of `" + path + "`");
        boolean repeated = repetition == 2;
        int definition = repetition == 0 ? defined : defined + 1;
        int level = repeated ? repeats + 1 : repeats;
        Annotation annotation = Annotation.of(element);
        int id = (int) element.number(ThriftField.ELEMENT_FIELD_ID, -1);
        long count = element.number(ELEMENT_NUM_CHILDREN, 0);
        if (depth > 0 && count == 0 && element.has(ELEMENT_TYPE)) {
            PhysicalType type = PhysicalType.of(element.number(ELEMENT_TYPE, -1));
            int width = type == PhysicalType.FIXED_LEN_BYTE_ARRAY
                    ? element.size(ELEMENT_TYPE_LENGTH, "the length of `" + path + "`")
                    : type.width;
            annotation = annotation.on(type, width);
            SchemaNode leaf = new SchemaNode(
                    name, path, repeated, type, width, annotation, definition, level, leaves.size(), id, List.of());
            leaves.add(leaf);
            return leaf;
        }
        List<SchemaNode> children = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            children.add(parse(rest, depth == 0 ? "" : path + ".", depth + 1, definition, level, leaves));
        }
        return new SchemaNode(
                name, path, repeated, PhysicalType.GROUP, 0, annotation, definition, level, -1, id, children);
    }
}
