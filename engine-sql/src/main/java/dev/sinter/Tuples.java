package dev.sinter;

import dev.sinter.encoding.Codec;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.Getter;
import dev.sinter.encoding.StructCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Datasets of {@link Tuple2} and the longer tuples. */
final class Tuples {
    private static final List<Class<?>> CLASSES = List.of(Tuple2.class, Tuple3.class, Tuple4.class, Tuple5.class);

    private Tuples() {}

    /** {@code T} is the tuple of two to five parts that the encoders make. */
    @SuppressWarnings("unchecked")
    static <T> Encoder<T> encoder(Encoder<?>... parts) {
        Encoding encoding = new Encoding(new OfTuples(
                Stream.of(parts).map(part -> part.encoding().recipe()).toList()));
        return new ObjectEncoder<>((Class<T>) encoding.javaClass(), encoding);
    }

    private record OfTuples(List<Encoding.Recipe> parts) implements Encoding.Recipe {
        @Override
        public Codec codec() {
            Maker maker = new Maker(parts.stream().map(Encoding::new).toList());
            List<StructCodec.Property> properties = new ArrayList<>();
            for (int i = 0; i < parts.size(); i++) {
                properties.add(new StructCodec.Property(
                        "_" + (i + 1), maker.parts().get(i).codec(), new Part(i), true));
            }
            Class<?> type = CLASSES.get(parts.size() - 2);
            return new StructCodec(type, properties, maker, type.getSimpleName());
        }
    }

    static <A, B> Dataset<Tuple2<A, B>> join(Dataset<A> left, Dataset<B> right, Column condition, String type) {
        return pairs(left, isStruct(left.encoder()), right, isStruct(right.encoder()), condition, type)
                .as(Encoders.tuple(left.encoder(), right.encoder()));
    }

    static DataFrame pairs(
            Dataset<?> left, boolean leftIsStruct, Dataset<?> right, boolean rightIsStruct, Column on, String type) {
        // Each side is packed before the join, so that a missing one is NULL and not a struct of NULLs.
        DataFrame joined = packed(left, leftIsStruct).join(packed(right, rightIsStruct), on, type);
        int first = left.plan.output().size();
        int last = joined.plan.output().size() - 1;
        if (last == first) {
            throw new SinterException("42613", "joinWith needs both sides, which a " + type + " join does not give");
        }
        return joined.select(
                Column.of(joined.plan.output().get(first)).as("_1"),
                Column.of(joined.plan.output().get(last)).as("_2"));
    }

    /** The columns, and after them the whole object as one. */
    private static DataFrame packed(Dataset<?> side, boolean isStruct) {
        Column all = Functions.col("*");
        Column whole =
                isStruct ? Functions.struct(all) : Column.of(side.plan.output().get(0));
        // It keeps the lineage, so that a column of either side still names that side in a self-join.
        return new DataFrame(side.session, side.select(all, whole.as("joinWith object")).plan, side.lineage);
    }

    /** Whether an object's columns become one struct in a tuple, as all but a scalar's do. */
    static boolean isStruct(Encoder<?> encoder) {
        return encoder.encoding().codec() instanceof StructCodec;
    }

    private static @Nullable Object part(Object tuple, int index) {
        if (tuple instanceof Tuple2<?, ?> two) {
            return index == 0 ? two._1() : two._2();
        } else if (tuple instanceof Tuple3<?, ?, ?> three) {
            return Arrays.asList(three._1(), three._2(), three._3()).get(index);
        } else if (tuple instanceof Tuple4<?, ?, ?, ?> four) {
            return Arrays.asList(four._1(), four._2(), four._3(), four._4()).get(index);
        }
        Tuple5<?, ?, ?, ?, ?> five = (Tuple5<?, ?, ?, ?, ?>) tuple;
        return Arrays.asList(five._1(), five._2(), five._3(), five._4(), five._5())
                .get(index);
    }

    private static final class Part extends Getter {
        private final int index;

        Part(int index) {
            this.index = index;
        }

        @Override
        public @Nullable Object get(Object owner) {
            return part(owner, index);
        }
    }

    @SuppressWarnings("NullAway") // A part holds null for NULL.
    private record Maker(List<Encoding> parts) implements StructCodec.Maker {
        @Override
        public Object make(@Nullable Object[] values) {
            return switch (values.length) {
                case 2 -> new Tuple2<>(values[0], values[1]);
                case 3 -> new Tuple3<>(values[0], values[1], values[2]);
                case 4 -> new Tuple4<>(values[0], values[1], values[2], values[3]);
                default -> new Tuple5<>(values[0], values[1], values[2], values[3], values[4]);
            };
        }

        @Override
        public boolean matchesByPosition() {
            return true;
        }

        @Override
        public boolean adopts() {
            for (Encoding part : parts) {
                if (part.adopts()) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public Object adopt(Object object) {
            if (!adopts()) {
                return object;
            }
            @Nullable Object[] values = new Object[parts.size()];
            for (int i = 0; i < values.length; i++) {
                Object value = part(object, i);
                values[i] = value == null ? null : parts.get(i).adopt(value);
            }
            return make(values);
        }
    }
}
