package dev.sinter;

import dev.sinter.encoding.Codec;
import dev.sinter.encoding.DecimalCodec;
import dev.sinter.encoding.Encoding;
import dev.sinter.types.DecimalType;
import dev.sinter.types.StructType;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;

/**
 * The encoders, under Spark's names. A method that takes an encoder also takes the class itself.
 *
 * <pre>{@code
 * Dataset<String> words = session.createDataset(List.of("a", "bc"), Encoders.STRING());
 * Dataset<Integer> lengths = words.map(String::length, Encoders.INT());
 * }</pre>
 */
public final class Encoders {
    private static final ClassValue<Codec> CODECS = new ClassValue<>() {
        @Override
        protected Codec computeValue(Class<?> type) {
            return ClassCodecs.of(type);
        }
    };

    private record OfClass(Class<?> type) implements Encoding.Recipe {
        @Override
        public Codec codec() {
            // Kept with the class only if it is the application's: the JDK's would hold on to Sinter's class loader.
            return type.getClassLoader() == null ? ClassCodecs.of(type) : CODECS.get(type);
        }
    }

    private record OfRows(StructType schema, boolean javaTime) implements Encoding.Recipe {
        @Override
        public Codec codec() {
            return RowCodecs.of(schema, "Row", javaTime);
        }
    }

    private record OfDecimals(DecimalType type) implements Encoding.Recipe {
        @Override
        public Codec codec() {
            return new DecimalCodec(type, BigDecimal.class, "value");
        }
    }

    private Encoders() {}

    /** The encoder of a record, a bean or a scalar such as {@code String}. Any other class is an error. */
    @SuppressWarnings("unchecked")
    public static <T> Encoder<T> of(Class<T> type) {
        Class<T> boxed = (Class<T>) MethodType.methodType(type).wrap().returnType();
        return new ObjectEncoder<>(boxed, new Encoding(new OfClass(boxed)));
    }

    /** A column for each public getter, in the order of their names. A record is accepted too. */
    public static <T> Encoder<T> bean(Class<T> type) {
        return of(type);
    }

    /** A column for each component. */
    public static <T extends Record> Encoder<T> record(Class<T> type) {
        return of(type);
    }

    /** Rows whose values are, by position, those of a schema's columns. */
    public static Encoder<Row> row(StructType schema) {
        return row(schema, true);
    }

    static Encoder<Row> row(StructType schema, boolean javaTime) {
        return new ObjectEncoder<>(Row.class, new Encoding(new OfRows(schema, javaTime)));
    }

    /** Pairs, as the columns {@code _1} and {@code _2}. */
    public static <A, B> Encoder<Tuple2<A, B>> tuple(Encoder<A> first, Encoder<B> second) {
        return Tuples.encoder(first, second);
    }

    public static <A, B, C> Encoder<Tuple3<A, B, C>> tuple(Encoder<A> first, Encoder<B> second, Encoder<C> third) {
        return Tuples.encoder(first, second, third);
    }

    public static <A, B, C, D> Encoder<Tuple4<A, B, C, D>> tuple(
            Encoder<A> first, Encoder<B> second, Encoder<C> third, Encoder<D> fourth) {
        return Tuples.encoder(first, second, third, fourth);
    }

    public static <A, B, C, D, E> Encoder<Tuple5<A, B, C, D, E>> tuple(
            Encoder<A> first, Encoder<B> second, Encoder<C> third, Encoder<D> fourth, Encoder<E> fifth) {
        return Tuples.encoder(first, second, third, fourth, fifth);
    }

    /** Decimals of a given type. */
    public static Encoder<BigDecimal> DECIMAL(int precision, int scale) {
        return new ObjectEncoder<>(BigDecimal.class, new Encoding(new OfDecimals(new DecimalType(precision, scale))));
    }

    /** Decimals of the type decimal(38,18). */
    public static Encoder<BigDecimal> DECIMAL() {
        return of(BigDecimal.class);
    }

    public static Encoder<Boolean> BOOLEAN() {
        return of(Boolean.class);
    }

    public static Encoder<Byte> BYTE() {
        return of(Byte.class);
    }

    public static Encoder<Short> SHORT() {
        return of(Short.class);
    }

    public static Encoder<Integer> INT() {
        return of(Integer.class);
    }

    public static Encoder<Long> LONG() {
        return of(Long.class);
    }

    public static Encoder<Float> FLOAT() {
        return of(Float.class);
    }

    public static Encoder<Double> DOUBLE() {
        return of(Double.class);
    }

    public static Encoder<String> STRING() {
        return of(String.class);
    }

    public static Encoder<byte[]> BINARY() {
        return of(byte[].class);
    }

    public static Encoder<Date> DATE() {
        return of(Date.class);
    }

    public static Encoder<LocalDate> LOCALDATE() {
        return of(LocalDate.class);
    }

    public static Encoder<LocalTime> LOCALTIME() {
        return of(LocalTime.class);
    }

    public static Encoder<Timestamp> TIMESTAMP() {
        return of(Timestamp.class);
    }

    public static Encoder<Instant> INSTANT() {
        return of(Instant.class);
    }

    public static Encoder<LocalDateTime> LOCALDATETIME() {
        return of(LocalDateTime.class);
    }

    public static Encoder<Duration> DURATION() {
        return of(Duration.class);
    }

    public static Encoder<Period> PERIOD() {
        return of(Period.class);
    }
}
