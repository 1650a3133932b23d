package dev.sinter.extension;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.load.ColumnWriter;
import dev.sinter.result.JavaValues;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The edge of one piece of the application's code: values go in and come out here, and so do its exceptions.
 *
 * @param name what plans call the code
 * @param code what errors call it
 * @param rows the objects that stand for structs
 * @param javaTime whether dates and timestamps go in as {@code java.time}'s classes, where the code declares none
 */
public record Boundary(String name, UserCode code, RowForm rows, boolean javaTime) implements Serializable {
    public Boundary(String name, UserCode code, RowForm rows) {
        this(name, code, rows, true);
    }

    /** This boundary for a session that wants the classes of {@code java.sql}. */
    Boundary withoutJavaTime() {
        return new Boundary(name, code, rows, false);
    }

    /** The API's class of rows. */
    public interface RowForm extends Serializable {
        Class<?> type();

        /** Makes a row from its fields. */
        Object create(StructType type, List<@Nullable Object> fields);

        /** Turns a row into a list of its fields, and leaves any other object alone. */
        Object fields(Object value);
    }

    /** Runs code that must give an object. */
    public <T> T run(Callable<T> work) {
        try {
            return Objects.requireNonNull(work.call(), "it returned null");
        } catch (Throwable thrown) {
            throw code.failure(thrown);
        }
    }

    /** A value as an object for a parameter of a class. */
    @Nullable
    Object toJava(Value value, DataType type, Class<?> parameter) {
        boolean modern = javaTime || parameter.getPackageName().equals("java.time");
        Object object = JavaValues.of(value, type, rows::create, modern);
        if (parameter == java.sql.Date.class && object instanceof java.time.LocalDate day) {
            return JdbcTimes.date(day);
        }
        if (parameter != java.sql.Timestamp.class) {
            return object;
        } else if (object instanceof java.time.LocalDate day) {
            return JdbcTimes.startOf(day, TimeZone.getDefault());
        } else if (object instanceof java.time.LocalDateTime wall) {
            return JdbcTimes.timestamp(wall);
        }
        return object instanceof java.time.Instant instant ? JdbcTimes.timestamp(instant) : object;
    }

    /** Several values as one row. */
    Object toRow(Value[] values, StructType type) {
        List<@Nullable Object> fields = new ArrayList<>(values.length);
        for (int i = 0; i < type.size(); i++) {
            fields.add(toJava(values[i], type.field(i).type(), Object.class));
        }
        return rows.create(type, fields);
    }

    /** The type of a row of arguments. */
    static StructType rowOf(List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : types) {
            fields.add(new Field("col" + (fields.size() + 1), type));
        }
        return new StructType(fields);
    }

    ColumnWriter writerTo(ColumnVector vector) {
        return new ColumnWriter(new Field(name, vector.type), vector, rows::fields);
    }

    /** Appends what the code gave, which errors call {@code what}. */
    void write(@Nullable Object result, ColumnWriter writer, String what) {
        try {
            writer.appendObject(result);
        } catch (SinterException misfit) {
            throw new SinterException(
                            misfit.sqlState(),
                            what + " of " + code.description() + ": " + misfit.reason(),
                            misfit.getCause())
                    .namedAs(misfit);
        }
    }

    /** Points a call site's holder at what the code gave. */
    void hold(@Nullable Object result, DataType type, Value out) {
        ColumnVector vector = out.ownVector(type);
        if (!(out.state instanceof ColumnWriter)) {
            out.state = writerTo(vector);
        }
        write(result, (ColumnWriter) out.state, "The result");
        vector.read(0, out);
    }
}
