package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Widening;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.files.access.ListedFile;
import dev.sinter.function.text.LimitedText;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.types.TextLimit;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that {@code key=value} folders give a table. */
public final class PartitionColumns {
    private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

    private final List<Field> columns = new ArrayList<>();
    private final Set<String> inferred = new HashSet<>();
    private final ZoneId zone;
    private final PartitionTypes rules;

    /** Takes the names from {@code declared} or else the folders, and the types from {@code given} or the values. */
    PartitionColumns(
            List<ListedFile> files, List<String> declared, @Nullable Schema given, ZoneId zone, boolean detect) {
        rules = detect ? PartitionTypes.LOSSLESS : PartitionTypes.SPARK;
        this.zone = zone;
        List<String> names = !declared.isEmpty() || files.isEmpty() ? declared : keys(files.get(0));
        for (ListedFile file : files) {
            if (!hasKeys(file, names)) {
                String other = declared.isEmpty() ? files.get(0).file().path() + " has " : "the table has ";
                throw conflict(file, other + names);
            }
        }
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (Widening.indexOf(columns, name) >= 0) {
                throw new SinterException("42711", "The partition column `" + name + "` occurs twice in " + names);
            }
            int index = given == null ? -1 : Widening.indexOf(given.fields(), name);
            if (given != null && index >= 0) {
                columns.add(given.field(index));
            } else if (given != null && !declared.isEmpty()) {
                throw new SinterException("42703", "The partition column `" + name + "` is not among the columns");
            } else {
                Set<String> texts = new LinkedHashSet<>();
                for (ListedFile file : files) {
                    texts.add(spelling(file.folders().get(i)));
                }
                texts.remove(null);
                columns.add(new Field(name, rules.of(texts)));
                inferred.add(name);
            }
            if (!columns.get(i).type().children().isEmpty()) {
                throw SinterException.unsupported("partition columns of nested types, such as `" + name + "`");
            }
        }
    }

    List<Field> columns() {
        return columns;
    }

    /** The values of a file's partition columns. */
    Value[] valuesOf(ListedFile file) {
        List<String> names = new ArrayList<>();
        for (Field column : columns) {
            names.add(column.name());
        }
        if (!hasKeys(file, names)) {
            throw conflict(file, "the table has " + names);
        }
        Value[] values = new Value[columns.size()];
        for (int i = 0; i < values.length; i++) {
            String text = text(file.folders().get(i));
            values[i] = text == null
                    ? new Value().setNull()
                    : parse(text, file.folders().get(i), columns.get(i), file);
        }
        return values;
    }

    private Value parse(String text, String folder, Field column, ListedFile file) {
        DataType type = column.type();
        String problem = "The partition value '" + text + "' of " + file.file().path() + " does not fit the column `"
                + column.name() + "` of type " + type.sql();
        if (inferred.contains(column.name()) && !rules.fits(Objects.requireNonNull(spelling(folder)), type)) {
            throw new SinterException("51024", problem + ". Run REFRESH TABLE, or make the view or DataFrame again");
        }
        try {
            return parse(text, column, zone);
        } catch (SinterException e) {
            throw new SinterException("22018", problem, e);
        }
    }

    /** The value of a partition column that a text stands for. */
    public static Value parse(String text, Field column, ZoneId zone) {
        TextLimit limit = column.limit();
        Expression value = limit != null && limit.padded()
                ? LimitedText.padded(Literal.of(text), limit.length())
                : Casts.to(Literal.of(text), column.type(), zone);
        return Interpreter.fold(value).value();
    }

    private static SinterException conflict(ListedFile file, String other) {
        return new SinterException(
                        "42000",
                        "The folders conflict: " + file.file().path() + " has the partition columns " + keys(file)
                                + ", but "
                                + other
                                + ". Read them apart, or set the option `recursiveFileLookup` to take no columns"
                                + " from folders")
                .named("CONFLICTING_PARTITION_COLUMN_NAMES");
    }

    private static boolean hasKeys(ListedFile file, List<String> names) {
        List<String> keys = keys(file);
        boolean same = keys.size() == names.size();
        for (int i = 0; same && i < keys.size(); i++) {
            same = keys.get(i).equalsIgnoreCase(names.get(i));
        }
        return same;
    }

    private static List<String> keys(ListedFile file) {
        List<String> keys = new ArrayList<>();
        for (String folder : file.folders()) {
            keys.add(unescape(folder.substring(0, folder.indexOf('='))));
        }
        return keys;
    }

    /** What a type is inferred from. Spark takes nothing with an escape for a number, but a time has escaped colons. */
    private @Nullable String spelling(String folder) {
        String text = text(folder);
        boolean escaped = rules == PartitionTypes.SPARK && text != null && text.indexOf(':') < 0;
        return escaped ? folder.substring(folder.indexOf('=') + 1) : text;
    }

    private static @Nullable String text(String folder) {
        String value = folder.substring(folder.indexOf('=') + 1);
        return value.equals(NULL_FOLDER) ? null : unescape(value);
    }

    /** Hive escapes only ASCII, and other writers each byte of UTF-8. A percent sign without digits is itself. */
    private static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length(); ) {
            ByteArrayOutputStream run = new ByteArrayOutputStream();
            while (i + 2 < text.length()
                    && text.charAt(i) == '%'
                    && HexFormat.isHexDigit(text.charAt(i + 1))
                    && HexFormat.isHexDigit(text.charAt(i + 2))) {
                run.write(HexFormat.fromHexDigits(text, i + 1, i + 3));
                i += 3;
            }
            String decoded = run.toString(StandardCharsets.UTF_8);
            plain.append(decoded.indexOf(0xFFFD) < 0 ? decoded : run.toString(StandardCharsets.ISO_8859_1));
            if (i < text.length()) {
                plain.append(text.charAt(i++));
            }
        }
        return plain.toString();
    }
}
