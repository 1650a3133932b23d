package dev.sinter.function.xml;

import dev.sinter.coercion.Coercion;
import dev.sinter.context.TreeLimits;
import dev.sinter.function.xml.XmlOptions.Member;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextValues;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** The schema of an element. Fields are in the order of their names, and a name that repeats is an array. */
final class XmlInference {
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:\\d\\d:\\d\\d(\\.\\d+)?");

    private final FormatOptions given;
    private final XmlOptions options;
    private final XmlScalars scalars;

    XmlInference(FormatOptions given) {
        this.given = given;
        this.options = XmlOptions.of(given);
        this.scalars = new XmlScalars(given);
    }

    DataType infer(Value sample) {
        boolean failsFast = given.failsFast();
        try {
            Element root = new XmlParser(false).parse(sample, new Value()).getDocumentElement();
            return finished(struct(options.members(root)));
        } catch (SAXException e) {
            if (failsFast) {
                throw FormatOptions.malformed("XML", sample);
            }
            String name = given.text("columnNameOfCorruptRecord", "_corrupt_record");
            return new StructType(List.of(new Field(name, AtomicType.STRING)));
        }
    }

    private StructType struct(List<Member> members) {
        Map<String, DataType> fields = new TreeMap<>();
        for (Member member : members) {
            fields.merge(member.name(), typeOf(member.node()), (before, next) -> merge(arrayOf(before), next));
        }
        return structOf(fields);
    }

    private DataType typeOf(Node node) {
        if (node instanceof Element element
                && (XmlOptions.holdsElements(node) || (options.readsAttributes() && node.hasAttributes()))) {
            return struct(options.members(element));
        }
        String text = options.text(node);
        if (text == null || text.isEmpty()) {
            return AtomicType.NULL;
        }
        return given.flag("inferSchema", true) ? scalar(text) : AtomicType.STRING;
    }

    private DataType scalar(String text) {
        if (scalars.parse(text, AtomicType.LONG) != null) {
            return AtomicType.LONG;
        }
        if (XmlScalars.REAL.matcher(text).matches()) {
            BigDecimal exact = given.flag("prefersDecimal", false) ? TextValues.decimal(text) : null;
            int digits = exact == null ? 0 : Math.max(exact.precision(), exact.scale());
            return exact != null && exact.scale() >= 0 && digits <= DecimalType.MAX_PRECISION
                    ? new DecimalType(digits, exact.scale())
                    : AtomicType.DOUBLE;
        }
        List<DataType> candidates = new ArrayList<>(List.of(AtomicType.BOOLEAN));
        if (given.flag("preferDate", true)
                && (given.pattern(AtomicType.DATE) != null || DATE.matcher(text).matches())) {
            candidates.add(AtomicType.DATE);
        }
        if (given.pattern(TimeType.DEFAULT) != null || TIME_OF_DAY.matcher(text).matches()) {
            candidates.add(TimeType.DEFAULT);
        }
        candidates.add(AtomicType.TIMESTAMP);
        return candidates.stream()
                .filter(type -> scalars.parse(text, type) != null)
                .findFirst()
                .orElse(AtomicType.STRING);
    }

    private DataType merge(DataType left, DataType right) {
        if (left == AtomicType.NULL || right == AtomicType.NULL || left.equals(right)) {
            return left == AtomicType.NULL ? right : left;
        }
        if (left instanceof ArrayType || right instanceof ArrayType) {
            return new ArrayType(merge(arrayOf(left).element(), arrayOf(right).element()));
        }
        if (left instanceof StructType || right instanceof StructType) {
            return mergeStructs(left, right);
        }
        boolean alike = (left.isNumeric() && right.isNumeric()) || (isInstant(left) && isInstant(right));
        DataType common = alike ? Coercion.commonType(left, right) : null;
        return common == null ? AtomicType.STRING : common;
    }

    /** A scalar joins a struct that has a field for text. */
    private DataType mergeStructs(DataType left, DataType right) {
        Map<String, DataType> fields = new TreeMap<>();
        List<DataType> plain = new ArrayList<>();
        for (DataType side : List.of(left, right)) {
            if (side instanceof StructType struct) {
                struct.fieldList().forEach(field -> fields.merge(field.name(), field.type(), this::merge));
            } else {
                plain.add(side);
            }
        }
        if (!plain.isEmpty() && !fields.containsKey(options.valueTag())) {
            return AtomicType.STRING;
        }
        plain.forEach(type -> fields.merge(options.valueTag(), type, this::merge));
        return structOf(fields);
    }

    private static boolean isInstant(DataType type) {
        return type == AtomicType.DATE || type == AtomicType.TIMESTAMP;
    }

    private static ArrayType arrayOf(DataType type) {
        return type instanceof ArrayType array ? array : new ArrayType(type);
    }

    private static StructType structOf(Map<String, DataType> types) {
        TreeLimits.checkColumns(types.size());
        List<Field> fields = new ArrayList<>();
        types.forEach((name, type) -> fields.add(new Field(name, type)));
        return new StructType(fields);
    }

    /** What was empty everywhere is a string. */
    private static DataType finished(DataType type) {
        if (type instanceof ArrayType array) {
            return new ArrayType(finished(array.element()));
        }
        if (type instanceof StructType struct) {
            return new StructType(struct.fieldList().stream()
                    .map(field -> new Field(field.name(), finished(field.type())))
                    .toList());
        }
        return type == AtomicType.NULL ? AtomicType.STRING : type;
    }
}
