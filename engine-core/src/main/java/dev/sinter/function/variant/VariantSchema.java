package dev.sinter.function.variant;

import dev.sinter.coercion.Coercion;
import dev.sinter.function.document.Schemas;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.util.Map;
import java.util.TreeMap;

/** The types that have been seen in some variants, merged place by place. */
final class VariantSchema {
    /** About what a place takes in the heap, with its entry in a map but without its key. */
    private static final int PLACE_BYTES = 200;

    /** An array keeps its elements' place under this key. */
    private static final String ELEMENT = "";

    private static final VariantKind[] KINDS = VariantKind.values();

    private static final class Place {
        VariantKind kind = VariantKind.NULL;

        /** Whether the values have no common type, whatever {@link #kind} says. */
        boolean mixed;

        /** For decimals, the digits before the point and after it. */
        int whole;

        int scale;
        final Map<String, Place> parts = new TreeMap<>();
    }

    private final Place root = new Place();
    private final Variant variant = new Variant();
    private final Value held = new Value();
    private long bytes = 3L * PLACE_BYTES;

    long retainedBytes() {
        return bytes;
    }

    void add(Value value) {
        add(root, variant.load(value));
    }

    private void add(Place place, int at) {
        VariantKind kind = variant.kind(at);
        if (kind == VariantKind.DECIMAL && variant.type(at) instanceof DecimalType type) {
            widen(place, kind, type.precision() - type.scale(), type.scale());
        } else {
            widen(place, kind, 0, 0);
        }
        for (int i = 0; kind.isContainer() && !place.mixed && i < variant.count(at); i++) {
            add(
                    part(
                            place,
                            kind == VariantKind.ARRAY
                                    ? ELEMENT
                                    : variant.key(at, i, held).string()),
                    variant.item(at, i));
        }
    }

    private Place part(Place place, String key) {
        Place part = place.parts.get(key);
        if (part == null) {
            bytes += PLACE_BYTES + 2L * key.length();
            ValueLimits.checkScratch(bytes);
            part = new Place();
            place.parts.put(key, part);
        }
        return part;
    }

    private static void widen(Place place, VariantKind kind, int whole, int scale) {
        VariantKind known = place.kind;
        if (kind == VariantKind.NULL || place.mixed) {
            return;
        }
        place.whole = Math.max(
                place.whole,
                kind == VariantKind.BIGINT ? Coercion.asDecimal(AtomicType.LONG).precision() : whole);
        place.scale = Math.max(place.scale, scale);
        if (known == VariantKind.NULL || known == kind) {
            place.kind = kind;
        } else if (isNumber(known) && isNumber(kind)) {
            place.kind = known == VariantKind.BIGINT ? kind : kind == VariantKind.BIGINT ? known : VariantKind.DOUBLE;
        } else if (Coercion.isDatetime(known.type()) && Coercion.isDatetime(kind.type())) {
            DataType common = Coercion.commonType(known.type(), kind.type());
            place.kind = common == AtomicType.TIMESTAMP ? VariantKind.TIMESTAMP : VariantKind.TIMESTAMP_NTZ;
        } else {
            place.mixed = true;
        }
        if (place.kind == VariantKind.DECIMAL && place.whole + place.scale > DecimalType.MAX_PRECISION) {
            place.kind = VariantKind.DOUBLE;
        }
    }

    private static boolean isNumber(VariantKind kind) {
        return kind == VariantKind.DECIMAL || kind.type().isNumeric();
    }

    /** The schema as a variant that {@link #merge} takes: of the same shape, with a number that describes each scalar. */
    Value describe() {
        VariantBuilder builder = new VariantBuilder(new Value()).start();
        describe(root, builder);
        return builder.finish(new Value());
    }

    @SuppressWarnings("EnumOrdinal")
    private void describe(Place place, VariantBuilder builder) {
        if (place.mixed || !place.kind.isContainer()) {
            builder.addLong(place.mixed ? -1 : place.kind.ordinal() | place.whole << 8 | place.scale << 16);
            return;
        }
        builder.open();
        for (Map.Entry<String, Place> part : place.parts.entrySet()) {
            if (place.kind == VariantKind.ARRAY) {
                builder.element();
            } else {
                builder.key(held.setString(part.getKey()));
            }
            describe(part.getValue(), builder);
        }
        builder.close(place.kind);
    }

    void merge(Value description) {
        merge(root, variant.load(description));
    }

    private void merge(Place place, int at) {
        VariantKind kind = variant.kind(at);
        if (!kind.isContainer()) {
            int code = (int) variant.scalar(at, held).low;
            place.mixed |= code < 0;
            widen(place, KINDS[Math.max(code, 0) & 0xFF], code >> 8 & 0xFF, code >> 16);
            return;
        }
        widen(place, kind, 0, 0);
        for (int i = 0; !place.mixed && i < variant.count(at); i++) {
            merge(
                    part(
                            place,
                            kind == VariantKind.ARRAY
                                    ? ELEMENT
                                    : variant.key(at, i, held).string()),
                    variant.item(at, i));
        }
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        write(root, text);
        return text.toString();
    }

    private static void write(Place place, StringBuilder text) {
        if (place.mixed) {
            text.append("VARIANT");
        } else if (place.kind == VariantKind.ARRAY) {
            write(place.parts.getOrDefault(ELEMENT, new Place()), text.append("ARRAY<"));
            text.append('>');
        } else if (place.kind == VariantKind.OBJECT) {
            text.append("OBJECT<");
            String separator = "";
            for (Map.Entry<String, Place> field : place.parts.entrySet()) {
                write(
                        field.getValue(),
                        text.append(separator)
                                .append(Schemas.fieldName(field.getKey()))
                                .append(": "));
                separator = ", ";
            }
            text.append('>');
        } else if (place.kind == VariantKind.DECIMAL) {
            text.append(Schemas.write(new DecimalType(place.whole + place.scale, place.scale)));
        } else {
            text.append(place.kind == VariantKind.UUID ? "UUID" : Schemas.write(place.kind.type()));
        }
    }
}
