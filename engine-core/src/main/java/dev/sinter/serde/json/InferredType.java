package dev.sinter.serde.json;

import dev.sinter.serde.NumberClassifier;
import dev.sinter.text.Names;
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
public final class InferredType {
    public static final int BOOLEAN = 1;
    public static final int NUMBER = 2;
    public static final int TEXT = 4;
    public static final int DATE = 8;
    public static final int TIMESTAMP = 16;
    public static final int ARRAY = 32;
    public static final int OBJECT = 64;

    /** The strings that stand for doubles which JSON has no number for. */
    public static final int NAMED_NUMBER = 128;

    /** The key that leads here. */
    final String name;

    public final NumberClassifier numbers = new NumberClassifier();

    /** By their keys, which for tables are their names in lower case, in the order in which they came. */
    final Map<String, InferredType> members = new LinkedHashMap<>();

    int kinds;

    /** Whether there were empty strings, which stand for NULL among values of any other kind. */
    boolean emptyText;

    /** What the dates here show of the order of day and month, as bits that detection chooses. */
    public int orders;

    /** Whether some date here is another day in each order. */
    public boolean eitherOrder;

    /** The member that came first in the last object, and the one that followed this member: good guesses. */
    @Nullable
    InferredType first;

    @Nullable
    InferredType following;

    private @Nullable InferredType element;

    public InferredType(String name) {
        this.name = name;
    }

    InferredType element() {
        if (element == null) {
            element = new InferredType("");
        }
        return element;
    }

    boolean has(int kind) {
        return (kinds & kind) != 0;
    }

    /** Whether another's findings, those within arrays and objects aside, hold nothing new. */
    boolean coversScalars(InferredType other) {
        return (other.kinds & ~kinds) == 0
                && (other.orders & ~orders) == 0
                && (eitherOrder || !other.eitherOrder)
                && (emptyText || !other.emptyText)
                && numbers.covers(other.numbers);
    }

    void forgetScalars() {
        kinds = 0;
        orders = 0;
        eitherOrder = false;
        emptyText = false;
        numbers.clear();
    }

    public InferredType copy() {
        InferredType copy = new InferredType(name);
        copy.add(this);
        return copy;
    }

    /** Takes in another's findings. Members with the same key become one. */
    public void add(InferredType other) {
        add(other, true);
    }

    /** Takes in another's findings, but for the members that this lacks. */
    public void addWithoutNewKeys(InferredType other) {
        add(other, false);
    }

    private void add(InferredType other, boolean newKeys) {
        kinds |= other.kinds;
        orders |= other.orders;
        eitherOrder |= other.eitherOrder;
        emptyText |= other.emptyText;
        numbers.merge(other.numbers);
        if (other.element != null) {
            element().add(other.element, newKeys);
        }
        for (Map.Entry<String, InferredType> entry : other.members.entrySet()) {
            InferredType member = members.get(entry.getKey());
            if (member == null && newKeys) {
                members.put(entry.getKey(), entry.getValue().copy());
            } else if (member != null) {
                member.add(entry.getValue(), newKeys);
            }
        }
    }

    /**
     * As {@link #add}, where a repeated key is a member of its own. Spark keeps these apart as long as all the objects
     * at a place have the same type.
     */
    void addKeepingRepeats(InferredType other, InferenceRules rules) {
        if (kinds == ARRAY && other.kinds == ARRAY) {
            element().addKeepingRepeats(other.element(), rules);
        } else if (kinds != OBJECT || other.kinds != OBJECT) {
            add(other);
        } else if (!isLike(other, rules.numbers())) {
            List<InferredType> all = new ArrayList<>(members.values());
            all.addAll(other.members.values());
            members.clear();
            for (InferredType member : all) {
                members.computeIfAbsent(member.name, InferredType::new).addKeepingRepeats(member, rules);
            }
        }
    }

    private boolean isLike(InferredType other, NumberClassifier.Policy policy) {
        boolean alike = name.equals(other.name)
                && kinds == other.kinds
                && members.size() == other.members.size()
                && numbers.type(policy).equals(other.numbers.type(policy))
                && (kinds != ARRAY || element().isLike(other.element(), policy));
        List<InferredType> mine = sortedMembers();
        List<InferredType> theirs = other.sortedMembers();
        for (int i = 0; alike && i < mine.size(); i++) {
            alike = mine.get(i).isLike(theirs.get(i), policy);
        }
        return alike;
    }

    private List<InferredType> sortedMembers() {
        List<InferredType> sorted = new ArrayList<>(members.values());
        sorted.sort(Comparator.comparing(member -> member.name));
        return sorted;
    }

    /** Makes a member one of text, whatever has been seen of it. */
    public void putText(String member) {
        InferredType text = new InferredType(member);
        text.kinds = TEXT;
        members.put(Names.key(member), text);
    }

    /** The type of a whole value, which is never left out. */
    public DataType rootType(InferenceRules rules) {
        DataType type = type(rules);
        if (type != null) {
            return type;
        }
        if (kinds == ARRAY && element().kinds == OBJECT) {
            return new ArrayType(StructType.of());
        }
        return kinds == OBJECT ? StructType.of() : AtomicType.STRING;
    }

    /** Adds the evidence of this place and of those within it, by the paths that {@link JsonDecoder} gives them. */
    public void collectOrders(String path, Map<String, Integer> into) {
        if (orders != 0 && (kinds & ~(DATE | TIMESTAMP)) == 0) {
            into.put(path, orders);
        }
        if (element != null) {
            element.collectOrders(path + "[]", into);
        }
        for (Map.Entry<String, InferredType> member : members.entrySet()) {
            member.getValue().collectOrders(path.isEmpty() ? member.getKey() : path + "." + member.getKey(), into);
        }
    }

    /** Leaves strings as text, here and within, where the order of day and month matters and no one order is evident. */
    public void keepUnclearDatesAsText(int tableOrders) {
        int known = orders != 0 ? orders : tableOrders;
        if ((eitherOrder || orders != 0) && Integer.bitCount(known) != 1) {
            kinds |= TEXT;
        }
        if (element != null) {
            element.keepUnclearDatesAsText(tableOrders);
        }
        for (InferredType member : members.values()) {
            member.keepUnclearDatesAsText(tableOrders);
        }
    }

    /** The number of fields at all depths. */
    public int fieldCount() {
        int count = element == null ? 0 : element.fieldCount();
        for (InferredType member : members.values()) {
            count += 1 + member.fieldCount();
        }
        return count;
    }

    public List<Field> fields(InferenceRules rules) {
        List<Field> fields = new ArrayList<>();
        for (InferredType member : members.values()) {
            DataType type = member.type(rules);
            if (type != null && !(rules.isFunction() && member.name.isEmpty())) {
                fields.add(new Field(member.name, type));
            }
        }
        if (!rules.detects()) {
            fields.sort(Comparator.comparing(Field::name));
        }
        return fields;
    }

    /** Null for a place without values that is left out. */
    private @Nullable DataType type(InferenceRules rules) {
        return switch (kinds) {
            case 0 -> rules.dropFieldIfAllNull() && !(rules.detects() && emptyText) ? null : AtomicType.STRING;
            case BOOLEAN -> AtomicType.BOOLEAN;
            case NUMBER, NUMBER | NAMED_NUMBER -> numbers.type(rules.numbers());
            case DATE -> AtomicType.DATE;
            case TIMESTAMP -> AtomicType.TIMESTAMP;
            case DATE | TIMESTAMP ->
                rules.values().pattern(AtomicType.DATE) == null
                                && rules.values().pattern(AtomicType.TIMESTAMP) == null
                        ? AtomicType.TIMESTAMP
                        : AtomicType.STRING;
            case ARRAY -> arrayType(rules);
            case OBJECT -> structType(rules);
            default -> AtomicType.STRING;
        };
    }

    private @Nullable DataType arrayType(InferenceRules rules) {
        DataType type = element().type(rules);
        return type == null ? null : new ArrayType(type);
    }

    private @Nullable DataType structType(InferenceRules rules) {
        List<Field> fields = fields(rules);
        if (!fields.isEmpty()) {
            return new StructType(fields);
        }
        return rules.detects() && !rules.dropFieldIfAllNull() ? AtomicType.STRING : null;
    }
}
