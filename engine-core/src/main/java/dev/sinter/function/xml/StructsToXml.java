package dev.sinter.function.xml;

import dev.sinter.SinterException;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes structs as elements, for one worker. What is NULL is left out, unless the option nullValue is given. */
final class StructsToXml {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{M}\\p{Nd}_:.·-]*+");

    /** A field of a struct, or an entry of a map. */
    private record Part(String name, ColumnVector values, int row) {}

    private final FormatOptions given;
    private final XmlOptions options;
    private final String indent;
    private final boolean checksNames;
    private final Map<DataType, TextPrinter> printers = new HashMap<>();
    private final Value value = new Value();
    private final Value printed = new Value();
    private final Value out;
    private int size;

    /** Whether the last start tag still lacks its closing bracket. */
    private boolean open;

    StructsToXml(FormatOptions given, Value out) {
        this.given = given;
        this.options = XmlOptions.of(given);
        this.indent = given.text("indent", "    ");
        this.checksNames = given.flag("validateName", true);
        this.out = out;
    }

    void write(ColumnVector structs, int row) {
        size = 0;
        open = false;
        element(new Part(given.text("rowTag", "ROW"), structs, row), 0);
        if (indent.isEmpty()) {
            // As in Spark, an element that is written on one line ends that line.
            put("\n");
        }
        ResultBytes.finish(out, size);
    }

    /** Says whether it wrote anything. */
    private boolean element(Part part, int depth) {
        if (isLeftOut(part)) {
            return false;
        }
        if (depth > 0) {
            newLine(depth);
        }
        put("<" + checked(part.name));
        open = true;
        boolean holdsElements = false;
        if (part.values.isNull(part.row) || part.values.type.layout() != Layout.NESTED) {
            text(part);
        } else if (part.values instanceof ArrayVector) {
            holdsElements =
                    elements(new Part(given.text("arrayElementName", "item"), part.values, part.row), depth + 1);
        } else {
            holdsElements = members(partsOf(part), depth + 1);
        }
        if (holdsElements) {
            newLine(depth);
        }
        put(open ? "/>" : "</" + part.name + ">");
        open = false;
        return true;
    }

    private boolean members(List<Part> parts, int depth) {
        List<Part> content = new ArrayList<>();
        String prefix = options.attributePrefix();
        for (Part part : parts) {
            if (prefix.isEmpty() || !part.name.startsWith(prefix) || part.name.equals(options.valueTag())) {
                content.add(part);
            } else if (!isLeftOut(part)) {
                put(" " + checked(part.name.substring(prefix.length())) + "=\"");
                escape(textOf(part), true);
                put("\"");
            }
        }
        boolean holdsElements = false;
        for (Part part : content) {
            if (!part.name.equals(options.valueTag())) {
                holdsElements |= elements(part, depth);
            } else if (!isLeftOut(part)) {
                text(part);
            }
        }
        return holdsElements;
    }

    /** An array is an element for each of its values. */
    private boolean elements(Part part, int depth) {
        if (!(part.values instanceof ArrayVector arrays) || arrays.isNull(part.row)) {
            return element(part, depth);
        }
        boolean wrote = false;
        for (int i = 0; i < arrays.lengths[part.row]; i++) {
            wrote |= element(new Part(part.name, arrays.elements, arrays.starts[part.row] + i), depth);
        }
        return wrote;
    }

    private List<Part> partsOf(Part whole) {
        List<Part> parts = new ArrayList<>();
        if (whole.values instanceof MapVector maps) {
            for (int i = 0; i < maps.lengths[whole.row]; i++) {
                int entry = maps.starts[whole.row] + i;
                parts.add(new Part(textOf(new Part("", maps.keys, entry)), maps.values, entry));
            }
        } else {
            StructVector structs = (StructVector) whole.values;
            for (int i = 0; i < structs.fields.length; i++) {
                parts.add(new Part(((StructType) structs.type).field(i).name(), structs.fields[i], whole.row));
            }
        }
        return parts;
    }

    private boolean isLeftOut(Part part) {
        return options.nullValue() == null && part.values.isNull(part.row);
    }

    private String textOf(Part part) {
        DataType type = part.values.type;
        if (part.values.read(part.row, value).isNull) {
            return String.valueOf(options.nullValue());
        }
        if (type == AtomicType.BINARY) {
            HexFormat pairs = HexFormat.ofDelimiter(" ").withUpperCase();
            ResultBytes.check(3L * value.length);
            return "[" + pairs.formatHex(value.bytes, value.offset, value.offset + value.length) + "]";
        }
        printers.computeIfAbsent(type, key -> TextPrinter.of(key, given, TextPrinter.Style.SPARK))
                .print(value, printed);
        return printed.string();
    }

    private void text(Part part) {
        closeTag();
        escape(textOf(part), false);
    }

    private void escape(String text, boolean inAttribute) {
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            String entity = switch (text.charAt(i)) {
                case '<' -> "&lt;";
                case '&' -> "&amp;";
                case '>' -> !inAttribute && i > 0 && text.charAt(i - 1) == ']' ? "&gt;" : null;
                case '"' -> inAttribute ? "&quot;" : null;
                case '\r' -> "&#xd;";
                case '\n' -> inAttribute ? "&#xa;" : null;
                case '\t' -> inAttribute ? "&#x9;" : null;
                default -> {
                    if (text.charAt(i) < ' ') {
                        throw new SinterException(
                                "22021", "XML cannot hold the control character " + (int) text.charAt(i));
                    }
                    yield null;
                }
            };
            if (entity != null) {
                put(text.substring(from, i));
                put(entity);
                from = i + 1;
            }
        }
        put(text.substring(from));
    }

    private String checked(String name) {
        if (checksNames && !NAME.matcher(name).matches()) {
            throw new SinterException("22023", Utf8.excerpt(name) + " cannot be a name in XML");
        }
        return name;
    }

    private void newLine(int depth) {
        closeTag();
        if (!indent.isEmpty()) {
            put("\n");
            for (int i = 0; i < depth; i++) {
                put(indent);
            }
        }
    }

    private void closeTag() {
        if (open) {
            put(">");
            open = false;
        }
    }

    private void put(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        size = ResultBytes.append(out, size, bytes, 0, bytes.length);
    }
}
