package dev.sinter.cast;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.numeric.Decimals;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.variant.binary.VariantPrinter;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values in variants as one SQL type, for one worker. A scalar converts by the cast from its own type. */
public final class FromVariant {
    private static final int KINDS = VariantKind.values().length;
    private static final int SHOWN_CHARACTERS = 100;

    /** The seconds of the last timestamp. A cast of more would give that timestamp, and not fail. */
    private static final double MOST_SECONDS = Long.MAX_VALUE / 1e6;

    /** The caller loads each variant here. */
    public final Variant variant = new Variant();

    private final VariantCasts.Target target;
    private final Part root;
    private final VariantBuilder builder;
    private final VariantPrinter printer;
    private final Value[] scalar = Value.row(1);
    private final Value built;

    public FromVariant(VariantCasts.Target target, Value caller) {
        this.target = target;
        root = new Part(target.type());
        builder = new VariantBuilder(caller);
        printer = new VariantPrinter(target.zone());
        built = caller.sibling();
    }

    /** Points a holder at the value at a position of the loaded variant. */
    public void read(int at, Value out) {
        if (target.type().layout() == Layout.NESTED) {
            ColumnVector vector = out.ownVector(target.type());
            root.append(at, vector);
            out.setNested(vector, 0).isNull = vector.isNull(0);
            return;
        }
        Value result = root.convert(at);
        if (result.isNull) {
            out.setNull();
        } else if (target.type().layout() == Layout.BYTES) {
            out.setBytes(result.bytes, result.offset, result.length);
        } else {
            out.copyFrom(result, target.type().layout());
        }
    }

    /** The target type, or a type within it. */
    private final class Part {
        private final DataType type;
        private final Part[] parts;
        private final byte[][] names;

        /** By kind, and after those for each scale of short and long decimals. Each is made when it is first needed. */
        private final @Nullable Evaluator[] casts;

        Part(DataType type) {
            this.type = type;
            List<DataType> children = type.children();
            parts = new Part[children.size()];
            names = new byte[type instanceof StructType ? parts.length : 0][];
            for (int i = 0; i < parts.length; i++) {
                parts[i] = new Part(children.get(i));
                if (type instanceof StructType struct) {
                    names[i] = struct.field(i).name().getBytes(StandardCharsets.UTF_8);
                }
            }
            casts = new Evaluator[type.layout() == Layout.NESTED ? 0 : KINDS + 2 * (DecimalType.MAX_PRECISION + 1)];
        }

        void append(int at, ColumnVector out) {
            if (type.layout() != Layout.NESTED) {
                out.append(convert(at));
            } else if (variant.kind(at) != (type instanceof ArrayType ? VariantKind.ARRAY : VariantKind.OBJECT)) {
                out.append(variant.kind(at) == VariantKind.NULL ? built.setNull() : misfit(at));
            } else if (out instanceof StructVector struct) {
                for (int i = 0; i < parts.length; i++) {
                    int field = variant.indexOf(at, names[i]);
                    if (field == Variant.ABSENT) {
                        struct.fields[i].appendNull();
                    } else {
                        parts[i].append(variant.item(at, field), struct.fields[i]);
                    }
                }
                struct.appendStruct();
            } else {
                NestedVector items = (NestedVector) out;
                int last = parts.length - 1;
                int start = items.children[last].size;
                for (int i = 0, count = variant.count(at); i < count; i++) {
                    if (out instanceof MapVector map) {
                        map.keys.append(variant.key(at, i, scalar[0]));
                    }
                    parts[last].append(variant.item(at, i), items.children[last]);
                }
                items.appendSince(start);
            }
        }

        Value convert(int at) {
            VariantKind kind = variant.kind(at);
            if (type == AtomicType.VARIANT) {
                return builder.extract(variant, at, built);
            } else if (kind == VariantKind.NULL) {
                return built.setNull();
            } else if (kind.isContainer() || kind == VariantKind.UUID) {
                return type != AtomicType.STRING
                        ? misfit(at)
                        : kind.isContainer() ? printer.print(variant, at, built) : variant.scalar(at, scalar[0]);
            }
            Value result = castOf(at, kind).evaluate(scalar);
            boolean overflows = type == AtomicType.TIMESTAMP
                    && (kind == VariantKind.BIGINT || kind == VariantKind.DECIMAL)
                    && passesTimestamps(at, kind);
            return result.isNull || overflows ? misfit(at) : result;
        }

        private boolean passesTimestamps(int at, VariantKind kind) {
            double seconds = kind == VariantKind.BIGINT
                    ? (double) scalar[0].low
                    : scalar[0].decimal((DecimalType) variant.type(at)).doubleValue();
            return Math.abs(seconds) > MOST_SECONDS;
        }

        /** Loads a scalar, and finds the cast for it. */
        @SuppressWarnings("EnumOrdinal")
        private Evaluator castOf(int at, VariantKind kind) {
            int index = kind.ordinal();
            int scale = 0;
            boolean wide = false;
            if (kind == VariantKind.DECIMAL) {
                scale = variant.decimal(at, scalar[0]);
                wide = scale > DecimalType.MAX_LONG_PRECISION
                        || !Decimals.fits(scalar[0].high, scalar[0].low, DecimalType.MAX_LONG_PRECISION);
                index = KINDS + 2 * scale + (wide ? 1 : 0);
            } else {
                variant.scalar(at, scalar[0]);
            }
            Evaluator cast = casts[index];
            if (cast == null) {
                int precision = wide ? DecimalType.MAX_PRECISION : DecimalType.MAX_LONG_PRECISION;
                Attribute own = new Attribute(
                        "value", kind == VariantKind.DECIMAL ? new DecimalType(precision, scale) : kind.type());
                cast = new Interpreter(List.of(own))
                        .bind(
                                CastRules.canCast(own.type(), type)
                                        ? TryCasts.of(own, type, target.zone())
                                        : Literal.nullOf(type));
                casts[index] = cast;
            }
            return cast;
        }

        private Value misfit(int at) {
            if (target.lenient()) {
                return built.setNull();
            }
            String json = printer.print(variant, at, built).string();
            throw new SinterException(
                            "22023",
                            "The variant value "
                                    + (json.length() > SHOWN_CHARACTERS
                                            ? json.substring(0, SHOWN_CHARACTERS) + "..."
                                            : json)
                                    + " cannot be cast to " + type.sql()
                                    + "; try_variant_get and try_cast give NULL instead")
                    .named("INVALID_VARIANT_CAST");
        }
    }
}
