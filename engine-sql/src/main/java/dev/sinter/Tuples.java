package dev.sinter;

import dev.sinter.encoding.Codec;
import dev.sinter.encoding.Encoding;
import dev.sinter.encoding.Getter;
import dev.sinter.encoding.StructCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Datasets of {@link Tuple2}. */
final class Tuples {
    private Tuples() {}

    @SuppressWarnings("unchecked")
    static <A, B> Encoder<Tuple2<A, B>> encoder(Encoder<A> first, Encoder<B> second) {
        return new ObjectEncoder<>(
                (Class<Tuple2<A, B>>) (Class<?>) Tuple2.class,
                new Encoding(
                        new OfPairs(first.encoding().recipe(), second.encoding().recipe())));
    }

    private record OfPairs(Encoding.Recipe first, Encoding.Recipe second) implements Encoding.Recipe {
        @Override
        public Codec codec() {
            Maker maker = new Maker(new Encoding(first), new Encoding(second));
            List<StructCodec.Property> properties = List.of(
                    new StructCodec.Property("_1", maker.first().codec(), new Side(true), true),
                    new StructCodec.Property("_2", maker.second().codec(), new Side(false), true));
            return new StructCodec(Tuple2.class, properties, maker, "Tuple2");
        }
    }

    static <A, B> Dataset<Tuple2<A, B>> join(Dataset<A> left, Dataset<B> right, Column condition, String type) {
        // Each side is packed before the join, so that a missing one is NULL and not a struct of NULLs.
        DataFrame joined = packed(left).join(packed(right), condition, type);
        int first = left.plan.output().size();
        int last = joined.plan.output().size() - 1;
        if (last == first) {
            throw new SinterException("42613", "joinWith needs both sides, which a " + type + " join does not give");
        }
        return joined.select(
                        Column.of(joined.plan.output().get(first)).as("_1"),
                        Column.of(joined.plan.output().get(last)).as("_2"))
                .as(encoder(left.encoder(), right.encoder()));
    }

    /** The columns, and after them the whole object as one. */
    private static DataFrame packed(Dataset<?> side) {
        Column all = Functions.col("*");
        Column whole = side.encoder().encoding().codec() instanceof StructCodec
                ? Functions.struct(all)
                : Column.of(side.plan.output().get(0));
        // It keeps the lineage, so that a column of either side still names that side in a self-join.
        return new DataFrame(side.session, side.select(all, whole.as("joinWith object")).plan, side.lineage);
    }

    private static final class Side extends Getter {
        private final boolean first;

        Side(boolean first) {
            this.first = first;
        }

        @Override
        public @Nullable Object get(Object owner) {
            Tuple2<?, ?> pair = (Tuple2<?, ?>) owner;
            return first ? pair._1() : pair._2();
        }
    }

    @SuppressWarnings("NullAway") // A side holds null for NULL.
    private record Maker(Encoding first, Encoding second) implements StructCodec.Maker {
        @Override
        public Object make(@Nullable Object[] values) {
            return new Tuple2<>(values[0], values[1]);
        }

        @Override
        public boolean adopts() {
            return first.adopts() || second.adopts();
        }

        @Override
        public Object adopt(Object object) {
            if (!adopts()) {
                return object;
            }
            Tuple2<?, ?> pair = (Tuple2<?, ?>) object;
            return new Tuple2<>(
                    pair._1() == null ? null : first.adopt(pair._1()),
                    pair._2() == null ? null : second.adopt(pair._2()));
        }
    }
}
