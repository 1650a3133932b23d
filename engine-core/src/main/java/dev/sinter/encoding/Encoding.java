package dev.sinter.encoding;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a dataset of objects: one for each field, or else a single one named {@code value}. */
public final class Encoding {
    /** What a codec is made from. Codecs hold method handles, so this is what another JVM is sent. */
    public interface Recipe extends Serializable {
        Codec codec();

        /** False for rows that hold their dates in the classes of {@code java.sql}. */
        default boolean javaTime() {
            return true;
        }
    }

    private final Recipe recipe;
    private final Codec codec;
    private final boolean immutable;

    public Encoding(Recipe recipe) {
        this.recipe = recipe;
        this.codec = recipe.codec();
        this.immutable = isImmutable(codec);
    }

    /** Rows, which are adopted, are copies of what they were made from. */
    private static boolean isImmutable(Codec codec) {
        if (codec instanceof StructCodec struct) {
            return (struct.javaClass().isRecord() || struct.maker().adopts())
                    && struct.properties().stream().allMatch(property -> isImmutable(property.codec()));
        }
        return codec.type().layout() != Layout.NESTED
                && codec.type() != AtomicType.BINARY
                && !Date.class.isAssignableFrom(codec.javaClass());
    }

    /** Whether nothing in an object can change once it is made. */
    boolean isImmutable() {
        return immutable;
    }

    public Recipe recipe() {
        return recipe;
    }

    public Class<?> javaClass() {
        return codec.javaClass();
    }

    public List<Field> fields() {
        if (!(codec instanceof StructCodec struct)) {
            return List.of(new Field("value", codec.type()));
        }
        List<Field> fields = new ArrayList<>();
        for (StructCodec.Property property : struct.properties()) {
            fields.add(new Field(
                    property.name(),
                    property.codec().type(),
                    !property.codec().javaClass().isPrimitive()));
        }
        return fields;
    }

    /** A reader of rows that have these columns. It fails at once if their names or types do not suit the class. */
    public ObjectReader reader(List<Field> columns, ZoneId zone) {
        return new ObjectReader(codec, columns, zone);
    }

    /** Fails if objects of the class can only be read, as a bean without setters can. */
    public void checkConstructible() {
        SinterException obstacle =
                codec instanceof StructCodec struct ? struct.maker().obstacle() : null;
        if (obstacle != null) {
            throw obstacle;
        }
    }

    /** Whether {@link #adopt} may give another object. */
    public boolean adopts() {
        return codec instanceof StructCodec struct && struct.maker().adopts();
    }

    public Codec codec() {
        return codec;
    }

    /** Whether null can be an element, which it can if it stands for one column's NULL. */
    public boolean takesNull() {
        return !(codec instanceof StructCodec);
    }

    /** Checks what a lambda returned. Generated code calls it. */
    public @Nullable Object adopt(@Nullable Object result) {
        if (!(codec instanceof StructCodec struct)) {
            return result;
        }
        if (result == null) {
            throw codec.misfit("22004", "cannot be null as a whole row, but a function returned null for one");
        }
        return struct.maker().adopt(result);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Encoding that
                && javaClass() == that.javaClass()
                && codec.type().equals(that.codec.type())
                && recipe.javaTime() == that.recipe.javaTime();
    }

    @Override
    public int hashCode() {
        return javaClass().hashCode();
    }
}
