package dev.sinter;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value or none, with the methods of the Scala class that Spark's Java API returns, as in {@code option.isDefined()}. */
public final class Option<T> {
    private final @Nullable T value;

    private Option(@Nullable T value) {
        this.value = value;
    }

    /** Null stands for none. */
    public static <T> Option<T> apply(@Nullable T value) {
        return new Option<>(value);
    }

    /** The value. None is a {@link java.util.NoSuchElementException}. */
    public T get() {
        return toOptional().orElseThrow();
    }

    public T getOrElse(Supplier<? extends T> otherwise) {
        return value != null ? value : otherwise.get();
    }

    public boolean isDefined() {
        return value != null;
    }

    public boolean nonEmpty() {
        return isDefined();
    }

    public boolean isEmpty() {
        return value == null;
    }

    public Optional<T> toOptional() {
        return Optional.ofNullable(value);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Option<?> that && Objects.equals(value, that.value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return value == null ? "None" : "Some(" + value + ")";
    }
}
