package dev.sinter.function.variant;

import dev.sinter.SinterException;
import dev.sinter.cast.CastRules;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.variant.binary.VariantPath;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** The functions that give a changed copy of a variant. */
public final class VariantEdits {
    public static final String NAMES = "variant_set try_variant_set variant_insert try_variant_insert"
            + " variant_array_append try_variant_array_append variant_delete variant_strip_nulls";

    /** What is done where a path ends. */
    public enum Edit {
        SET,
        /** As {@link #SET}, but only a value that is there. */
        REPLACE,
        INSERT,
        APPEND,
        DELETE
    }

    private VariantEdits() {}

    @SqlFunction(
            names = "variant_set try_variant_set",
            takes = "variant, string, any, boolean = true",
            returns = "variant",
            description = "Puts a value at a path, and creates what is missing unless the last argument,"
                    + " create_if_missing, is false. A path through a value of another kind is an error, or NULL for"
                    + " try_variant_set.",
            example = "variant_set(parse_json('{\"a\": 1}'), '$.b[1]', 2) => {\"a\":1,\"b\":[null,2]}")
    public static Expression variantSet(Arguments call) {
        Literal creates = call.constant(3);
        Expression edit = edit(call, creates.value().isTrue() ? Edit.SET : Edit.REPLACE);
        return creates.isNull() ? Literal.nullOf(AtomicType.VARIANT) : edit;
    }

    @SqlFunction(
            names = "variant_insert try_variant_insert",
            takes = "variant, string, any",
            returns = "variant",
            description = "Adds a field, or an element before the one at an index. A key that is there already or a"
                    + " path through a value of another kind is an error, or NULL for try_variant_insert.",
            example = "variant_insert(parse_json('[1, 3]'), '$[1]', 2) => [1,2,3]")
    public static Expression variantInsert(Arguments call) {
        return edit(call, Edit.INSERT);
    }

    @SqlFunction(
            names = "variant_array_append try_variant_array_append",
            takes = "variant, string, any",
            returns = "variant",
            description = "Adds an element to the array at a path, if the path leads anywhere. A value of another"
                    + " kind is an error, or NULL for try_variant_array_append.",
            example = "variant_array_append(parse_json('{\"a\": [1]}'), '$.a', 2) => {\"a\":[1,2]}")
    public static Expression variantArrayAppend(Arguments call) {
        return edit(call, Edit.APPEND);
    }

    private static Expression edit(Arguments call, Edit edit) {
        if (!CastRules.canCast(call.type(2), AtomicType.VARIANT)) {
            throw call.mismatch(call.type(2).sql() + " cannot be cast to variant; see to_variant_object");
        }
        return call.call(
                AtomicType.VARIANT,
                Implementation.of(VariantEdits.class, "put", edit, VariantFunctions.isTry(call))
                        .nullsIf(!VariantFunctions.isTry(call), "$all?"),
                List.of(call.get(0), call.get(1), call.cast(2, AtomicType.VARIANT)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void put(Value variant, Value path, Value item, Edit edit, boolean lenient, Value out) {
        if (variant.isNull || path.isNull || item.isNull) {
            out.setNull();
            return;
        }
        VariantEditor editor = VariantEditor.of(out);
        if (!editor.edit(variant, target(editor, 0, path, edit), edit, item, out)) {
            if (!lenient) {
                throw editor.failure();
            }
            out.setNull();
        }
    }

    @SqlFunction(
            names = "variant_delete",
            takes = "variant, string, string...",
            returns = "variant",
            description = "Removes what each path leads to, from left to right. A path that is NULL or leads nowhere"
                    + " is skipped.",
            example = "variant_delete(parse_json('{\"a\": 1, \"b\": [2, 3]}'), '$.a', '$.b[0]') => {\"b\":[3]}")
    @Scalar(canFail = true, returnsNull = true, nulls = "$0")
    public static void variantDelete(Value[] arguments, Value out) {
        Value variant = arguments[0];
        out.setBytes(variant.bytes, variant.offset, variant.length).isNull = variant.isNull;
        for (int i = 1; i < arguments.length && !out.isNull; i++) {
            if (!arguments[i].isNull) {
                VariantEditor editor = VariantEditor.of(out);
                editor.edit(out, target(editor, i - 1, arguments[i], Edit.DELETE), Edit.DELETE, out, out);
            }
        }
    }

    private static VariantPath target(VariantEditor editor, int argument, Value text, Edit edit) {
        VariantPath path = editor.path(argument, text);
        if (path.length() == 0 && edit != Edit.APPEND) {
            throw new SinterException("22023", "The path $ is the whole variant: name a field or an element in it");
        }
        return path;
    }

    @SqlFunction(
            names = "variant_strip_nulls",
            takes = "variant, boolean = true",
            returns = "variant",
            description = "Removes the fields that are null, at any depth, and such elements too unless the second"
                    + " argument, include_arrays, is false.",
            example = "variant_strip_nulls(parse_json('{\"a\": null, \"b\": [1, null]}')) => {\"b\":[1]}")
    @Scalar(canFail = true)
    public static void variantStripNulls(byte[] bytes, int offset, int length, boolean inArrays, Value out) {
        VariantEditor.of(out).stripNulls(out.setBytes(bytes, offset, length), inArrays, out);
    }
}
