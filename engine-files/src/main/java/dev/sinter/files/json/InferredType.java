package dev.sinter.files.json;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of values that were seen at one place in the records, from which the place's type follows. */
final class InferredType {
    static final int BOOLEAN = 1;
    static final int NUMBER = 2;
    static final int TEXT = 4;
    static final int DATE = 8;
    static final int TIMESTAMP = 16;
    static final int ARRAY = 32;
    static final int OBJECT = 64;

    /** The strings that stand for doubles which JSON has no number for. */
    static final int NAMED_NUMBER = 128;

    /** The key that leads here. */
    final String name;

    final NumberShape numbers = new NumberShape();

    /** By their names in lower case, in the order in which they came. */
    final Map<String, InferredType> members = new LinkedHashMap<>();

    int kinds;

    /** Whether there were empty strings, which stand for NULL among values of any other kind. */
    boolean emptyText;

    /** What the dates here show of the order of day and month, as in {@link DateOrders}. */
    int orders;

    /** Whether some date here is another day in each order. */
    boolean eitherOrder;

    /** The member that came first in the last object, and the one that followed this member: good guesses. */
    @Nullable
    InferredType first;

    @Nullable
    InferredType following;

    private @Nullable InferredType element;

    InferredType(String name) {
        this.name = name;
    }

    InferredType element() {
        if (element == null) {
            element = new InferredType("");
        }
        return element;
    }

    /** Takes in another's findings. Keys that differ in case become one. */
    void add(InferredType other) {
        kinds |= other.kinds;
        orders |= other.orders;
        eitherOrder |= other.eitherOrder;
        emptyText |= other.emptyText;
        numbers.add(other.numbers);
        if (other.element != null) {
            element().add(other.element);
        }
        other.members.forEach((key, member) -> members.computeIfAbsent(key, absent -> new InferredType(member.name))
                .add(member));
    }

    /** Adds the evidence of this place and of those within it, by the paths that {@link RecordDecoder} gives them. */
    void collectOrders(String path, Map<String, Integer> into) {
        if (orders != 0 && (kinds & ~(DATE | TIMESTAMP)) == 0) {
            into.put(path, orders);
        }
        if (element != null) {
            element.collectOrders(path + "[]", into);
        }
        members.forEach((key, member) -> member.collectOrders(path.isEmpty() ? key : path + "." + key, into));
    }

    /** Leaves strings as text, here and within, where the order of day and month matters and no one order is evident. */
    void keepUnclearDatesAsText(int tableOrders) {
        int known = orders != 0 ? orders : tableOrders;
        if ((eitherOrder || orders != 0) && Integer.bitCount(known) != 1) {
            kinds |= TEXT;
        }
        if (element != null) {
            element.keepUnclearDatesAsText(tableOrders);
        }
        members.values().forEach(member -> member.keepUnclearDatesAsText(tableOrders));
    }

    /** The number of fields at all depths. */
    int fieldCount() {
        int count = element == null ? 0 : element.fieldCount();
        for (InferredType member : members.values()) {
            count += 1 + member.fieldCount();
        }
        return count;
    }

    List<Field> fields(JsonOptions options) {
        List<Field> fields = new ArrayList<>();
        for (InferredType member : members.values()) {
            DataType type = member.type(options);
            if (type != null) {
                fields.add(new Field(member.name, type));
            }
        }
        if (!options.detect) {
            fields.sort(Comparator.comparing(Field::name));
        }
        return fields;
    }

    /** Null for a place without values that is left out. */
    private @Nullable DataType type(JsonOptions options) {
        return switch (kinds) {
            case 0 -> options.dropFieldIfAllNull && !(options.detect && emptyText) ? null : AtomicType.STRING;
            case BOOLEAN -> AtomicType.BOOLEAN;
            case NUMBER -> numbers.type(options);
            case NUMBER | NAMED_NUMBER -> options.detect ? numbers.type(options) : AtomicType.STRING;
            case DATE -> AtomicType.DATE;
            case TIMESTAMP -> AtomicType.TIMESTAMP;
            case DATE | TIMESTAMP ->
                options.values.get("dateFormat") == null && options.values.get("timestampFormat") == null
                        ? AtomicType.TIMESTAMP
                        : AtomicType.STRING;
            case ARRAY -> arrayType(options);
            case OBJECT -> structType(options);
            default -> AtomicType.STRING;
        };
    }

    private @Nullable DataType arrayType(JsonOptions options) {
        DataType type = element().type(options);
        return type == null ? null : new ArrayType(type);
    }

    private @Nullable DataType structType(JsonOptions options) {
        List<Field> fields = fields(options);
        if (!fields.isEmpty()) {
            return new StructType(fields);
        }
        return options.detect && !options.dropFieldIfAllNull ? AtomicType.STRING : null;
    }
}
