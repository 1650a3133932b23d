package dev.sinter.serde.json;

import static dev.sinter.serde.json.JsonScanner.DECLINED;

import dev.sinter.serde.FormatOptions;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Appends ordinary JSON values to vectors straight from their bytes, for one worker. It declines a record that is in any
 * way unusual, and the caller hands that to a {@link JsonDecoder}, which alone knows what faults lead to.
 *
 * <p>It can also serve a survey of types, with or without vectors. It never adds to the survey: it accepts only records
 * from which {@link JsonInference} would learn nothing, as nearly all are.
 */
public final class QuickDecoder {
    /** How a value that is not a string is spelled in a column of strings. */
    public enum Spelling {
        SOURCE,
        /** Without white space. */
        COMPACT,
        /** Without white space, and with fractions as doubles print. */
        NORMAL
    }

    /** What both decoders go by. The defaults are those of Spark's functions. */
    public interface Policy extends JsonDecoder.Policy {
        FormatOptions values();

        /** Reads the characters of a string as a date, a time or an interval, giving null for any that may not fit. */
        Function<Value, @Nullable Value> textReader(DataType type, String path);

        default Spelling spelling() {
            return Spelling.NORMAL;
        }

        /** Whether {@link #matchesInOtherCase} is always true. */
        default boolean matchesAnyCase() {
            return false;
        }

        /** Whether an empty string that does not fit is NULL, and no fault. */
        default boolean takesBlankForNull() {
            return false;
        }
    }

    /** What a value's first byte announces. Calls through these are not inlined, so the JIT compiles each part once. */
    private enum Token {
        STRING {
            @Override
            int read(QuickDecoder decoder, Slot slot, int at) {
                return decoder.string(slot, at);
            }
        },
        NUMBER {
            @Override
            int read(QuickDecoder decoder, Slot slot, int at) {
                return decoder.number(slot, at);
            }
        },
        NESTED {
            @Override
            int read(QuickDecoder decoder, Slot slot, int at) {
                return decoder.nested(slot, at);
            }
        },
        OTHER {
            @Override
            int read(QuickDecoder decoder, Slot slot, int at) {
                int start = decoder.scanner.blank(at);
                return start == at ? decoder.word(slot, at) : decoder.value(slot, start);
            }
        };

        abstract int read(QuickDecoder decoder, Slot slot, int at);
    }

    private static final Token[] BY_FIRST_BYTE = new Token[256];

    static {
        Arrays.fill(BY_FIRST_BYTE, Token.OTHER);
        Arrays.fill(BY_FIRST_BYTE, '0', '9' + 1, Token.NUMBER);
        BY_FIRST_BYTE['-'] = Token.NUMBER;
        BY_FIRST_BYTE['"'] = Token.STRING;
        BY_FIRST_BYTE['{'] = Token.NESTED;
        BY_FIRST_BYTE['['] = Token.NESTED;
    }

    /** Beyond this, new keys are no longer remembered. */
    private static final int MAX_SLOT_BYTES = 2 << 20;

    private static final int MAX_COMPARED_KEYS = 100;
    private static final int NULLS_PER_POLL = 16 << 10;

    private final JsonScanner scanner;
    private final @Nullable Policy policy;
    private final Target.@Nullable Fields columns;
    private final Target[] outermost;
    private final @Nullable CompactText compact;
    private Slot root;
    private @Nullable JsonInference inference;
    private Set<String> unmeasured = Set.of();
    private long objects;
    private int slotBytes;
    private int nulls;
    private int polls;
    private int rowsBefore;

    /** Decodes objects as rows, as {@link JsonDecoder} does with the same arguments. */
    public QuickDecoder(JsonScanner scanner, List<Field> fields, @Nullable ColumnVector[] targets, Policy policy) {
        this(scanner, policy, new Target.Fields(fields, targets, "", policy), null);
    }

    /** Decodes values of a vector's type. */
    public QuickDecoder(JsonScanner scanner, ColumnVector target, Policy policy) {
        this(scanner, policy, null, new Target(target, "", policy));
    }

    /** Decodes nothing, and only serves a survey. */
    public QuickDecoder(JsonScanner scanner) {
        this(scanner, (Policy) null, null, null);
    }

    private QuickDecoder(
            JsonScanner scanner, @Nullable Policy policy, Target.@Nullable Fields columns, @Nullable Target whole) {
        this.scanner = scanner;
        this.policy = policy;
        this.columns = columns;
        outermost = columns != null ? columns.wanted : whole != null ? new Target[] {whole} : new Target[0];
        root = new Slot(whole, null, 0);
        root.kept = true;
        Spelling spelling = policy == null ? Spelling.SOURCE : policy.spelling();
        compact = spelling == Spelling.SOURCE ? null : new CompactText(scanner, spelling == Spelling.NORMAL);
    }

    /**
     * From now on, declines whatever would add to these findings, which may grow in the meantime.
     *
     * @param unmeasuredKeys the columns in which a number adds nothing by its digits alone
     */
    public void survey(JsonInference rules, InferredType findings, Set<String> unmeasuredKeys) {
        inference = rules;
        unmeasured = unmeasuredKeys;
        startAfresh(findings);
    }

    public void stopSurvey() {
        inference = null;
        startAfresh(null);
    }

    private void startAfresh(@Nullable InferredType findings) {
        root = new Slot(root.target, findings, 0);
        root.kept = true;
        slotBytes = 0;
    }

    public JsonScanner scanner() {
        return scanner;
    }

    /** How often the policy has been polled. */
    public int polls() {
        return polls;
    }

    /** The heap that the remembered keys take. */
    public long retainedBytes() {
        return slotBytes;
    }

    /** Appends the object or array at a position of the scanner, and returns its end; or declines, and appends nothing. */
    public int append(int at) {
        rowsBefore = outermost.length == 0 ? 0 : outermost[0].vector.size;
        int first = scanner.bytes[at];
        int end = DECLINED;
        if (root.variants != null) {
            end = first == '{' || first == '[' ? value(root, at) : DECLINED;
        } else if (root.target != null) {
            end = first == '{' || first == '[' ? nested(root, at) : DECLINED;
        } else if (first == '{' && (root.place == null || root.place.has(InferredType.OBJECT))) {
            end = members(root, columns, at);
        }
        if (end < 0) {
            undo();
        }
        return end;
    }

    /** Takes back what was last appended. */
    public void undo() {
        for (Target target : outermost) {
            Target.truncate(target.vector, rowsBefore);
        }
    }

    private int members(Slot object, Target.@Nullable Fields fields, int start) {
        byte[] bytes = scanner.bytes;
        long number = ++objects;
        int filled = 0;
        int at = start + 1;
        Slot previous = null;
        for (Slot key = object.first; ; key = key.next) {
            if (key == null || !key.leadsAt(bytes, at)) {
                int quote = scanner.blank(at);
                if (previous == null && bytes[quote] == '}') {
                    at = quote;
                    break;
                }
                key = unexpectedKey(object, fields, previous, at, quote);
                if (key == null) {
                    return DECLINED;
                }
                at = scanner.blank(scanner.blank(scanner.keyEnd()) + 1);
            } else {
                at += key.leadLength;
            }
            Target target = key.target;
            if (target != null) {
                if (target.seenIn == number) {
                    return DECLINED;
                }
                target.seenIn = number;
                filled++;
            }
            at = value(key, at);
            if (at < 0) {
                return DECLINED;
            }
            if (bytes[at] != ',') {
                at = scanner.blank(at);
                if (bytes[at] == '}') {
                    break;
                } else if (bytes[at] != ',') {
                    return DECLINED;
                }
            }
            at++;
            previous = key;
        }
        if (fields != null && filled < fields.wanted.length) {
            fillAbsent(fields, number);
        }
        return at + 1;
    }

    /** Passes a key that was not foreseen, and expects it here from now on. */
    private @Nullable Slot unexpectedKey(
            Slot object, Target.@Nullable Fields fields, @Nullable Slot previous, int lead, int quote) {
        int value = scanner.key(quote);
        if (value < 0) {
            return null;
        }
        Slot key = object.member(scanner.bytes, quote, scanner.keyEnd());
        if (key == null) {
            key = newKey(object, fields, quote);
        }
        if (key != null && key.kept) {
            if (key.leadLength != value - lead || !key.leadsAt(scanner.bytes, lead)) {
                key.learnLead(scanner.bytes, lead, value);
            }
            if (previous == null) {
                object.first = key;
            } else {
                previous.next = key;
            }
        }
        return key;
    }

    private @Nullable Slot newKey(Slot object, Target.@Nullable Fields fields, int quote) {
        String name = scanner.keyCharacters().string();
        InferredType place = object.place == null ? null : object.place.members.get(Names.key(name));
        if (object.place != null && place == null) {
            return null;
        }
        Target target = null;
        if (fields != null) {
            int exact = fields.names.exact(name);
            int field = exact != FieldNames.ABSENT ? exact : fields.names.inAnyCase(name);
            target = field == FieldNames.ABSENT ? null : fields.all[field];
            if (target != null && field != exact && !policy().matchesAnyCase()) {
                return null;
            }
        }
        Slot key = new Slot(target, place, object.depth + 1);
        key.unmeasured = object.depth == 0 ? unmeasured.contains(Names.key(name)) : object.unmeasured;
        if (object.kept && slotBytes < MAX_SLOT_BYTES) {
            slotBytes += Slot.BYTES + 2 * (scanner.keyEnd() - quote);
            object.addMember(key, scanner.bytes, quote, scanner.keyEnd());
        }
        return key;
    }

    private void fillAbsent(Target.Fields fields, long object) {
        for (Target target : fields.wanted) {
            if (target.seenIn != object) {
                appendNull(target);
            }
        }
    }

    /** NULLs take memory but little or no input, so they are counted. */
    private void appendNull(Target target) {
        target.vector.appendNull();
        nulls += target.width;
        if (nulls >= NULLS_PER_POLL) {
            nulls = 0;
            polls++;
            policy().poll();
        }
    }

    private int value(Slot slot, int at) {
        return slot.variants != null
                ? variant(slot, slot.variants, at)
                : BY_FIRST_BYTE[scanner.bytes[at] & 0xFF].read(this, slot, at);
    }

    private int variant(Slot slot, VariantParser parser, int at) {
        int end = slot.place == null ? parser.scan(scanner, scanner.blank(at), slot.depth) : DECLINED;
        if (end >= 0) {
            Objects.requireNonNull(slot.target).vector.append(parser.scanned());
        }
        return end;
    }

    private int string(Slot slot, int start) {
        int end = scanner.string(start);
        Target target = slot.target;
        InferredType place = slot.place == null || slot.place.has(InferredType.TEXT) ? null : slot.place;
        if (end < 0 || (target == null && place == null)) {
            return end;
        }
        Value text = scanner.characters(start, end);
        boolean plainTime = false;
        if (target != null && target.scalars.strings != null) {
            target.scalars.strings.append(text.bytes, text.offset, text.length);
        } else if (target != null) {
            plainTime = target.scalars.plainTime(text);
            if (!plainTime && !otherText(target, text)) {
                return DECLINED;
            }
        }
        return place == null || inference().knowsString(place, text, plainTime) ? end : DECLINED;
    }

    private boolean otherText(Target target, Value text) {
        if (target.width > 1 && text.length == 0 && policy().takesBlankForNull()) {
            appendNull(target);
            return true;
        }
        return target.scalars.otherText(text);
    }

    private int number(Slot slot, int start) {
        if (slot.target == null && (slot.place == null || (slot.unmeasured && slot.place.has(InferredType.NUMBER)))) {
            return scanner.skipNumber(start);
        }
        int end = scanner.number(start);
        if (end < 0 || (slot.place != null && !inference().knowsNumber(slot.place, scanner, start, end))) {
            return DECLINED;
        }
        Target target = slot.target;
        if (target == null) {
            return end;
        }
        BytesVector strings = target.scalars.strings;
        return strings != null
                ? spell(strings, start, end)
                : target.scalars.number(scanner, start, end) ? end : DECLINED;
    }

    private int word(Slot slot, int start) {
        int end = scanner.word(start);
        int first = scanner.bytes[start];
        Target target = slot.target;
        if (end < 0 || (first != 'n' && slot.place != null && !inference().knowsBoolean(slot.place))) {
            return DECLINED;
        }
        if (target == null) {
            return end;
        }
        if (first == 'n') {
            appendNull(target);
            return end;
        }
        BytesVector strings = target.scalars.strings;
        return strings != null ? spell(strings, start, end) : target.scalars.truth(first == 't') ? end : DECLINED;
    }

    private int nested(Slot slot, int start) {
        boolean isObject = scanner.bytes[start] == '{';
        if (slot.depth >= JsonScanner.MAX_DEPTH
                || (slot.place != null && !slot.place.has(isObject ? InferredType.OBJECT : InferredType.ARRAY))) {
            return DECLINED;
        }
        Target target = slot.target;
        if (target == null || target.scalars.strings != null) {
            int end = slot.place == null
                    ? scanner.value(start, slot.depth)
                    : isObject ? members(slot, null, start) : elements(slot, null, start);
            BytesVector strings = target == null ? null : target.scalars.strings;
            return end < 0 || strings == null ? end : spell(strings, start, end);
        }
        if (isObject && target.vector instanceof StructVector struct) {
            int end = members(slot, target.fields, start);
            struct.appendStruct();
            return end;
        }
        if (!isObject && target.vector instanceof ArrayVector array) {
            int from = array.elements.size;
            int end = elements(slot, target.element, start);
            array.appendArray(from);
            return end;
        }
        return isObject && slot.place == null && target.vector instanceof MapVector map
                ? entries(element(slot, target.element), map, start)
                : DECLINED;
    }

    private static Slot element(Slot collection, @Nullable Target target) {
        Slot element = collection.element;
        if (element == null) {
            element = new Slot(
                    target, collection.place == null ? null : collection.place.element(), collection.depth + 1);
            element.unmeasured = collection.unmeasured;
            element.kept = collection.kept;
            collection.element = element;
        }
        return element;
    }

    private int elements(Slot array, @Nullable Target target, int start) {
        Slot element = element(array, target);
        int at = scanner.firstItem(start, ']');
        while (JsonScanner.hasItem(at)) {
            at = scanner.nextItem(value(element, at), ']');
        }
        return JsonScanner.end(at);
    }

    private int entries(Slot element, MapVector map, int start) {
        if (map.keys.type != AtomicType.STRING) {
            return DECLINED;
        }
        BytesVector keys = (BytesVector) map.keys;
        int from = keys.size;
        int at = scanner.firstItem(start, '}');
        while (JsonScanner.hasItem(at)) {
            at = scanner.key(at);
            if (at < 0 || (!policy().allowsRepeatedKeys() && mayRepeat(keys, from))) {
                return DECLINED;
            }
            Value key = scanner.keyCharacters();
            keys.append(key.bytes, key.offset, key.length);
            at = scanner.nextItem(value(element, at), '}');
        }
        map.appendMap(from);
        return JsonScanner.end(at);
    }

    private boolean mayRepeat(BytesVector keys, int from) {
        boolean repeats = keys.size - from > MAX_COMPARED_KEYS;
        for (int i = from; !repeats && i < keys.size; i++) {
            repeats = scanner.keyIs(keys.data, keys.starts[i], keys.lengths[i]);
        }
        return repeats;
    }

    /** Appends the text of a value that is not a string. */
    private int spell(BytesVector strings, int start, int end) {
        int first = scanner.bytes[start];
        if (compact == null || (first != '{' && first != '[' && policy().spelling() == Spelling.COMPACT)) {
            strings.append(scanner.bytes, start, end - start);
            return end;
        }
        Value text = compact.textOf(start, end);
        if (text == null) {
            return DECLINED;
        }
        strings.append(text);
        return end;
    }

    private Policy policy() {
        return Objects.requireNonNull(policy);
    }

    private JsonInference inference() {
        return Objects.requireNonNull(inference);
    }
}
