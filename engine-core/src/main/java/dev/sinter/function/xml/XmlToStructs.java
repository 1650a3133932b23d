package dev.sinter.function.xml;

import dev.sinter.SinterException;
import dev.sinter.function.xml.XmlOptions.Member;
import dev.sinter.serde.FormatOptions;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;

/**
 * Reads elements of one schema, for one worker. An array's elements may lie between other fields, so a record is first
 * gathered in a tree. As in Spark, reading stops at the first value that does not fit.
 */
final class XmlToStructs {
    /** A scalar, or the parts of a nested value: an array's elements, a struct's fields, or keys and values in turn. */
    private record Gathered(@Nullable Value scalar, List<Gathered> parts) {
        static final Gathered NULL = new Gathered(new Value().setNull(), List.of());

        static Gathered nested() {
            return new Gathered(null, new ArrayList<>());
        }

        static Gathered of(Value scalar) {
            return new Gathered(scalar, List.of());
        }
    }

    private final XmlParser parser = new XmlParser(false);
    private final IdentityHashMap<StructType, Map<String, Integer>> positions = new IdentityHashMap<>();
    private final StructType schema;
    private final XmlOptions options;
    private final XmlScalars scalars;
    private final boolean failsFast;
    private final int corruptField;
    private final String wildcard;
    private boolean malformed;

    XmlToStructs(StructType schema, FormatOptions given) {
        this.schema = schema;
        this.options = XmlOptions.of(given);
        this.scalars = new XmlScalars(given);
        this.failsFast = given.failsFast();
        this.corruptField = given.corruptField(schema);
        this.wildcard = given.text("wildcardColName", "xs_any");
        check(schema);
    }

    /** Throws what is wrong with a schema or its options, even if no row comes. */
    static void check(StructType schema, FormatOptions options) {
        new XmlToStructs(schema, options);
    }

    private void check(DataType type) {
        if (type instanceof MapType && type.children().get(0) != AtomicType.STRING) {
            throw new SinterException("42K09", "A map that is read from XML has strings as keys, unlike " + type.sql());
        }
        if (type instanceof StructType struct && positionsIn(struct).containsKey(Names.key(wildcard))) {
            throw SinterException.unsupported("the wildcard field " + Names.quote(wildcard) + " of XML");
        }
        type.children().forEach(this::check);
    }

    void read(Value record, Value out) {
        Gathered row;
        try {
            malformed = false;
            row = struct(options.members(parser.parse(record, out).getDocumentElement()), schema);
        } catch (SAXException e) {
            malformed = true;
            row = struct(List.of(), schema);
        }
        if (malformed && failsFast) {
            throw FormatOptions.malformed("XML", record);
        }
        if (corruptField >= 0) {
            row.parts.set(corruptField, malformed ? Gathered.of(record) : Gathered.NULL);
        }
        ColumnVector result = out.ownVector(schema);
        append(row, result);
        out.setNested(result, 0);
    }

    private Gathered struct(List<Member> members, StructType type) {
        Gathered struct = Gathered.nested();
        for (int i = 0; i < type.size(); i++) {
            struct.parts.add(Gathered.NULL);
        }
        for (Member member : members) {
            Integer position = positionsIn(type).get(Names.key(member.name()));
            if (position != null) {
                struct.parts.set(
                        position,
                        next(
                                struct.parts.get(position),
                                member.node(),
                                type.field(position).type()));
                if (malformed) {
                    break;
                }
            }
        }
        return struct;
    }

    /** What a field holds once a further node of its name has been read. */
    private Gathered next(Gathered before, Node node, DataType type) {
        Gathered value = value(node, type instanceof ArrayType array ? array.element() : type);
        if (malformed) {
            return before;
        }
        if (!(type instanceof ArrayType)) {
            return value;
        }
        Gathered elements = before.scalar == null ? before : Gathered.nested();
        elements.parts.add(value);
        return elements;
    }

    private Gathered value(Node node, DataType type) {
        if (type.children().isEmpty() && !(type instanceof StructType)) {
            return scalar(node, type);
        }
        if (!(node instanceof Element element) || type instanceof ArrayType) {
            return misfit();
        }
        List<Member> members = options.members(element);
        if (members.isEmpty() && (type instanceof MapType || "".equals(options.nullValue()))) {
            return Gathered.NULL;
        }
        return type instanceof StructType struct
                ? struct(members, struct)
                : map(members, type.children().get(1));
    }

    private Gathered map(List<Member> members, DataType valueType) {
        Map<String, Gathered> entries = new LinkedHashMap<>();
        for (Member member : members) {
            entries.put(
                    member.name(), next(entries.getOrDefault(member.name(), Gathered.NULL), member.node(), valueType));
        }
        Gathered map = Gathered.nested();
        entries.forEach((key, value) -> map.parts.addAll(List.of(Gathered.of(new Value().setString(key)), value)));
        return map;
    }

    private Gathered scalar(Node node, DataType type) {
        if (XmlOptions.holdsElements(node)) {
            if (type != AtomicType.STRING) {
                return misfit();
            }
            StringBuilder markup = new StringBuilder();
            writeContent(node, markup);
            return Gathered.of(
                    new Value().setString(options.trims() ? markup.toString().trim() : markup.toString()));
        }
        String text = options.text(node);
        if (text == null || (text.isEmpty() && type != AtomicType.STRING)) {
            return Gathered.NULL;
        }
        Value value = scalars.parse(text, type);
        return value == null ? misfit() : Gathered.of(value);
    }

    private Gathered misfit() {
        malformed = true;
        return Gathered.NULL;
    }

    /** A string field takes the elements inside it as Spark spells them, with their text not escaped. */
    private static void writeContent(Node node, StringBuilder markup) {
        for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Text text) {
                markup.append(text.getData());
            } else if (child instanceof Element) {
                markup.append('<').append(child.getNodeName());
                NamedNodeMap attributes = child.getAttributes();
                for (int i = 0; i < attributes.getLength(); i++) {
                    Node attribute = attributes.item(i);
                    markup.append(' ').append(attribute.getNodeName());
                    markup.append("=\"").append(attribute.getNodeValue()).append('"');
                }
                writeContent(child, markup.append('>'));
                markup.append("</").append(child.getNodeName()).append('>');
            }
        }
    }

    private Map<String, Integer> positionsIn(StructType type) {
        return positions.computeIfAbsent(type, struct -> {
            Map<String, Integer> byName = new HashMap<>();
            for (int i = 0; i < struct.size(); i++) {
                byName.putIfAbsent(Names.key(struct.field(i).name()), i);
            }
            return byName;
        });
    }

    private static void append(Gathered value, ColumnVector target) {
        if (value.scalar != null) {
            target.append(value.scalar);
        } else if (target instanceof StructVector structs) {
            for (int i = 0; i < structs.fields.length; i++) {
                append(value.parts.get(i), structs.fields[i]);
            }
            structs.appendStruct();
        } else if (target instanceof MapVector maps) {
            int start = maps.keys.size;
            for (int i = 0; i < value.parts.size(); i++) {
                append(value.parts.get(i), i % 2 == 0 ? maps.keys : maps.values);
            }
            maps.appendMap(start);
        } else {
            ArrayVector arrays = (ArrayVector) target;
            int start = arrays.elements.size;
            value.parts.forEach(element -> append(element, arrays.elements));
            arrays.appendArray(start);
        }
    }
}
