package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.datetime.Zone;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import dev.sinter.types.TimeType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The columns that become {@code key=value} folders, and the spelling of those folders, which is Hive's. */
final class PartitionFolders {
    static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007F";
    private static final int MAX_NAME_BYTES = 255;

    final int[] ordinals;
    private final Schema schema;
    private final List<Integer> others = new ArrayList<>();
    private final ZoneId zone;
    private final boolean lossy;
    private final FileSystem fileSystem;

    PartitionFolders(Schema schema, List<String> columns, Output output, FileSystem fileSystem) {
        this.schema = schema;
        this.zone = output.zone();
        this.lossy = output.isLossy();
        this.fileSystem = fileSystem;
        this.ordinals = new int[columns.size()];
        for (int i = 0; i < schema.size(); i++) {
            others.add(i);
        }
        for (int i = 0; i < ordinals.length; i++) {
            ordinals[i] = schema.indexOf(columns.get(i));
            Field field = schema.field(ordinals[i]);
            if (!others.remove(Integer.valueOf(ordinals[i]))) {
                throw new SinterException(
                        "42711", "The partition column " + Names.quote(field.name()) + " is named twice");
            }
            DataType type = field.type();
            boolean plain = type instanceof DecimalType
                    || type instanceof TimeType
                    || (type instanceof AtomicType
                            && type != AtomicType.BINARY
                            && type != AtomicType.INTERVAL
                            && type != AtomicType.VARIANT);
            if (!plain || field.name().isEmpty()) {
                throw SinterException.unsupported(
                                "partitioning by " + Names.quote(field.name()) + ", of type " + type.sql())
                        .named("INVALID_PARTITION_COLUMN_DATA_TYPE");
            }
        }
    }

    List<String> names() {
        return Arrays.stream(ordinals).mapToObj(i -> schema.field(i).name()).toList();
    }

    /** The columns that go into the files. */
    Schema stored() {
        return new Schema(others.stream().map(schema::field).toList());
    }

    ColumnarBatch stored(ColumnarBatch batch) {
        ColumnVector[] columns = new ColumnVector[others.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.columns[others.get(i)];
        }
        return new ColumnarBatch(columns, batch.size);
    }

    /** An empty vector for each partition column. */
    ColumnVector[] emptyKeys() {
        ColumnVector[] keys = new ColumnVector[ordinals.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = ColumnVector.of(schema.field(ordinals[i]).type(), 0);
        }
        return keys;
    }

    String folder(ColumnarBatch batch, int row) {
        StringJoiner path = new StringJoiner("/");
        for (int ordinal : ordinals) {
            Field field = schema.field(ordinal);
            String key = escape(field.name());
            String name = (key.startsWith(".") ? "%2E" + key.substring(1) : key) + "="
                    + escape(text(batch.columns[ordinal].read(row, new Value()), field));
            if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
                throw refusal(field, "is too long for a folder's name: " + name.substring(0, 40) + "...");
            }
            path.add(name);
        }
        return path.toString();
    }

    /** A folder's values in a form that is equal for all spellings, such as {@code month=01} and {@code month=1}. */
    List<String> values(String folder) {
        List<String> values = new ArrayList<>();
        for (String name : folder.split("/", -1)) {
            values.add(canonical(unescape(name.substring(name.indexOf('=') + 1)), values.size()));
        }
        return values;
    }

    /** Whether a folder has these values, which are given by their columns' names. */
    boolean matches(String folder, Map<String, Value> fixed) {
        List<String> values = values(folder);
        for (int i = 0; i < ordinals.length; i++) {
            Field field = schema.field(ordinals[i]);
            Value value = fixed.get(field.name());
            if (value != null && !canonical(text(value, field), i).equals(values.get(i))) {
                return false;
            }
        }
        return true;
    }

    private String canonical(String text, int level) {
        DataType type = schema.field(ordinals[level]).type();
        TextLimit limit = schema.field(ordinals[level]).limit();
        if (limit != null && limit.padded()) {
            return text.replaceFirst(" +$", "");
        }
        if (type == AtomicType.STRING || text.equals(NULL_VALUE)) {
            return text;
        }
        if (text.matches("[-+]?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]{1,3})?")) {
            return new BigDecimal(text).stripTrailingZeros().toString();
        }
        // Dates and times, whose fields may lack their leading zeros and whose fraction may end in zeros.
        return text.toLowerCase(Locale.ROOT)
                .replaceAll("(?<=[0-9])t(?=[0-9])", " ")
                .replaceAll("(?<=^|[-: ])0(?=[0-9])", "")
                .replaceAll("\\.0*$|(\\.[0-9]*[1-9])0+$", "$1");
    }

    private String text(Value value, Field field) {
        if (value.isNull) {
            return NULL_VALUE;
        }
        DataType type = field.type();
        boolean zero = (type == AtomicType.DOUBLE || type == AtomicType.FLOAT) && value.real == 0;
        String text = zero ? "0.0" : ValueText.of(value, type, zone);
        if (lossy && text.isEmpty()) {
            return NULL_VALUE;
        }
        if (text.equals(NULL_VALUE)) {
            throw refusal(field, "is " + NULL_VALUE + ", which would be read as NULL");
        }
        if (type == AtomicType.STRING) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            if (!Arrays.equals(bytes, 0, bytes.length, value.bytes, value.offset, value.offset + value.length)) {
                throw refusal(field, "is not valid UTF-8");
            }
            if (text.isEmpty()) {
                throw refusal(
                        field,
                        "is the empty string, which would be read as NULL; use nullif to say so, or set lossy_writes to true, as in Spark");
            }
        }
        Zone clock = Zone.of(zone);
        if (type == AtomicType.TIMESTAMP && clock.fromWallClock(clock.toWallClock(value.low)) != value.low) {
            throw refusal(field, "is " + text + ", which occurs twice in the time zone " + zone);
        }
        return text;
    }

    private static SinterException refusal(Field field, String problem) {
        return new SinterException(
                "22023", "A value of the partition column " + Names.quote(field.name()) + " " + problem);
    }

    /** Also escapes what this file system cannot have in a name, such as any accent under an ASCII locale. */
    private String escape(String text) {
        if (isPlain(text)) {
            return text;
        }
        // Some systems compose or decompose accents, and Windows drops a dot at the end.
        boolean normalized = !isNameable(text.replaceAll("[\\p{ASCII}&&\\P{Alpha}]", "0"));
        StringBuilder escaped = new StringBuilder();
        text.codePoints().forEach(point -> {
            String character = Character.toString(point);
            if (point >= ' ' && ESCAPED.indexOf(point) < 0 && !(normalized && point > 0x7F) && isNameable(character)) {
                escaped.append(character);
            } else {
                escaped.append(HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(character.getBytes(StandardCharsets.UTF_8)));
            }
        });
        return fileSystem.getSeparator().equals("/")
                ? escaped.toString()
                : escaped.toString().replaceFirst("\\.$", "%2E");
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next > 'z' || !(Character.isLetterOrDigit(next) || next == '-' || next == '_')) {
                return false;
            }
        }
        return true;
    }

    private boolean isNameable(String text) {
        try {
            return fileSystem.getPath("=" + text).toString().endsWith(text);
        } catch (InvalidPathException e) {
            return false;
        }
    }

    static String unescape(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        int at = 0;
        while (at < bytes.length) {
            boolean escaped = bytes[at] == '%'
                    && at + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[at + 1])
                    && HexFormat.isHexDigit(bytes[at + 2]);
            plain.write(
                    escaped
                            ? 16 * HexFormat.fromHexDigit(bytes[at + 1]) + HexFormat.fromHexDigit(bytes[at + 2])
                            : bytes[at]);
            at += escaped ? 3 : 1;
        }
        return plain.toString(StandardCharsets.UTF_8);
    }
}
