package dev.sinter;

/**
 * A column that knows the class of its values, as in {@code sum("amount").as(Encoders.LONG())}.
 *
 * @param <T> the objects that it is computed from
 * @param <U> its values
 */
public final class TypedColumn<T, U> extends Column {
    private final Encoder<U> encoder;

    TypedColumn(Column untyped, Encoder<U> encoder) {
        super(untyped);
        this.encoder = encoder;
    }

    @Override
    public TypedColumn<T, U> name(String name) {
        return new TypedColumn<>(as(name), encoder);
    }

    Encoder<U> encoder() {
        return encoder;
    }
}
