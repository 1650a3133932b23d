package dev.sinter.connect.arrow;

import dev.sinter.SinterException;
import dev.sinter.connect.arrow.SentField.Form;
import dev.sinter.datetime.CalendarIntervals;
import dev.sinter.datetime.TimesOfDay;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.TimeType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import dev.sinter.vector.WideVector;
import java.nio.ByteBuffer;

/** Reads values of a fixed width. The slot of a NULL may hold anything, and is never the cause of an error. */
final class NumberDecoder {
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;
    private static final long MILLIS_PER_DAY = 86_400_000;

    private NumberDecoder() {}

    /** Fills a vector that has room for the rows, and has its NULLs marked. */
    static void decode(SentField field, ByteBuffer in, ColumnVector out, int rows) {
        switch (field.form()) {
            case FLOATING -> floating(field.width(), in, out, rows);
            case DECIMAL -> decimals(field.width(), in, out, rows);
            case TIME -> times(field, in, out, rows);
            case INTERVAL -> intervals(field.width(), in, (WideVector) out, rows);
            default -> integers(field, in, out, rows);
        }
    }

    static long signed(ByteBuffer in, int index, int width) {
        return switch (width) {
            case 1 -> in.get(index);
            case 2 -> in.getShort(2 * index);
            case 4 -> in.getInt(4 * index);
            default -> in.getLong(8 * index);
        };
    }

    static long integer(SentField field, ByteBuffer in, int index) {
        long value = signed(in, index, field.width());
        return field.form() == Form.UNSIGNED ? value & (-1L >>> (Long.SIZE - 8 * field.width())) : value;
    }

    private static void integers(SentField field, ByteBuffer in, ColumnVector out, int rows) {
        if (out instanceof IntVector ints && field.width() == Integer.BYTES) {
            in.asIntBuffer().get(ints.values, 0, rows);
        } else if (out instanceof LongVector longs && field.width() == Long.BYTES) {
            in.asLongBuffer().get(longs.values, 0, rows);
        } else if (out instanceof WideVector wide) {
            in.asLongBuffer().get(wide.lows, 0, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                store(out, row, integer(field, in, row));
            }
        }
    }

    private static void store(ColumnVector out, int row, long value) {
        if (out instanceof IntVector ints) {
            ints.values[row] = (int) value;
        } else {
            ((LongVector) out).values[row] = value;
        }
    }

    private static void floating(int width, ByteBuffer in, ColumnVector out, int rows) {
        if (width == Double.BYTES) {
            in.asDoubleBuffer().get(((DoubleVector) out).values, 0, rows);
        } else if (width == Float.BYTES) {
            in.asFloatBuffer().get(((FloatVector) out).values, 0, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                ((FloatVector) out).values[row] = half(in.getShort(2 * row));
            }
        }
    }

    /** A sign, five bits of exponent and ten of fraction. */
    private static float half(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        float magnitude;
        if (exponent == 0x1F) {
            magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else {
            magnitude = Math.scalb((float) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
        }
        return bits < 0 ? -magnitude : magnitude;
    }

    private static void decimals(int width, ByteBuffer in, ColumnVector out, int rows) {
        int precision = ((DecimalType) out.type).precision();
        for (int row = 0; row < rows; row++) {
            if (out.isNull(row)) {
                continue;
            }
            int at = row * width;
            long low = width == Integer.BYTES ? in.getInt(at) : in.getLong(at);
            long high = width <= Long.BYTES ? low >> 63 : in.getLong(at + 8);
            boolean narrow = width < 32 || (in.getLong(at + 16) == high >> 63 && in.getLong(at + 24) == high >> 63);
            if (!narrow || !Decimals.fits(high, low, precision)) {
                throw new SinterException("22003", "a number does not fit " + out.type.sql());
            }
            if (out instanceof WideVector wide) {
                wide.highs[row] = high;
                wide.lows[row] = low;
            } else {
                ((LongVector) out).values[row] = low;
            }
        }
    }

    private static void times(SentField field, ByteBuffer in, ColumnVector out, int rows) {
        long unit = field.parameter();
        if (unit == TimesOfDay.NANOS_PER_MICRO && !(out.type instanceof TimeType)) {
            in.asLongBuffer().get(((LongVector) out).values, 0, rows);
            return;
        }
        for (int row = 0; row < rows; row++) {
            if (!out.isNull(row)) {
                long count = signed(in, row, field.width());
                try {
                    store(out, row, converted(count, unit, out));
                } catch (ArithmeticException e) {
                    throw new SinterException("22008", count + " is out of the range of " + out.type.sql(), e);
                }
            }
        }
    }

    /** Drops the digits that the type lacks. */
    private static long converted(long count, long nanosPerUnit, ColumnVector out) {
        if (out.type == AtomicType.DATE) {
            return Math.toIntExact(Math.floorDiv(count, MILLIS_PER_DAY));
        } else if (out.type instanceof TimeType time) {
            if (count < 0 || count >= NANOS_PER_DAY / nanosPerUnit) {
                throw new ArithmeticException();
            }
            return TimesOfDay.truncate(count * nanosPerUnit, TimesOfDay.step(time));
        }
        return nanosPerUnit == 1
                ? Math.floorDiv(count, TimesOfDay.NANOS_PER_MICRO)
                : Math.multiplyExact(count, nanosPerUnit / TimesOfDay.NANOS_PER_MICRO);
    }

    /** Either days and milliseconds, or months, days and nanoseconds. */
    private static void intervals(int width, ByteBuffer in, WideVector out, int rows) {
        Value interval = new Value();
        for (int row = 0; row < rows; row++) {
            int at = row * width;
            if (width == 8) {
                CalendarIntervals.store(0, in.getInt(at), in.getInt(at + 4) * 1000L, interval);
            } else {
                CalendarIntervals.store(in.getInt(at), in.getInt(at + 4), in.getLong(at + 8) / 1000, interval);
            }
            out.highs[row] = interval.high;
            out.lows[row] = interval.low;
        }
    }
}
