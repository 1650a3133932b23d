package dev.sinter.function;

import dev.sinter.function.analytic.AggregateFunctions;
import dev.sinter.function.analytic.WindowFunctions;
import dev.sinter.function.calendar.DateFields;
import dev.sinter.function.calendar.DateShifts;
import dev.sinter.function.calendar.DatetimeConstructors;
import dev.sinter.function.calendar.EpochFunctions;
import dev.sinter.function.calendar.IntervalConstructors;
import dev.sinter.function.calendar.NamedDays;
import dev.sinter.function.calendar.PatternFunctions;
import dev.sinter.function.calendar.Truncation;
import dev.sinter.function.calendar.UnitArithmetic;
import dev.sinter.function.calendar.ZoneFunctions;
import dev.sinter.function.collection.ArrayEdits;
import dev.sinter.function.collection.ArrayFunctions;
import dev.sinter.function.collection.ArrayLambdaFunctions;
import dev.sinter.function.collection.ArrayOrder;
import dev.sinter.function.collection.ArraySets;
import dev.sinter.function.collection.ArrayShapes;
import dev.sinter.function.collection.MapLambdaFunctions;
import dev.sinter.function.collection.Sequences;
import dev.sinter.function.conditional.ConditionalFunctions;
import dev.sinter.function.conversion.CastFunctions;
import dev.sinter.function.encoding.Base64Text;
import dev.sinter.function.encoding.Conversions;
import dev.sinter.function.encoding.Hexadecimal;
import dev.sinter.function.encoding.Urls;
import dev.sinter.function.format.JavaFormats;
import dev.sinter.function.format.PictureFunctions;
import dev.sinter.function.hash.Digests;
import dev.sinter.function.hash.ValueHashes;
import dev.sinter.function.math.Bitwise;
import dev.sinter.function.math.RealFunctions;
import dev.sinter.function.math.Rounding;
import dev.sinter.function.math.SignedFunctions;
import dev.sinter.function.math.TryArithmetic;
import dev.sinter.function.regex.RegexFunctions;
import dev.sinter.function.text.Characters;
import dev.sinter.function.text.Concatenation;
import dev.sinter.function.text.Delimited;
import dev.sinter.function.text.LetterCase;
import dev.sinter.function.text.Padding;
import dev.sinter.function.text.Substrings;
import dev.sinter.function.text.TextPredicates;
import dev.sinter.function.text.Trimming;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.function.text.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * The built-in families. The compiler copies each {@code NAMES} constant here, so listing a family does not load it.
 */
final class Families {
    private Families() {}

    static List<Family> builtIn() {
        List<Family> all = new ArrayList<>();
        all.add(new Family("analytic.AggregateFunctions", AggregateFunctions.NAMES));
        all.add(new Family("analytic.WindowFunctions", WindowFunctions.NAMES));
        all.add(new Family("calendar.DateFields", DateFields.NAMES));
        all.add(new Family("calendar.DateShifts", DateShifts.NAMES));
        all.add(new Family("calendar.DatetimeConstructors", DatetimeConstructors.NAMES));
        all.add(new Family("calendar.EpochFunctions", EpochFunctions.NAMES));
        all.add(new Family("calendar.IntervalConstructors", IntervalConstructors.NAMES));
        all.add(new Family("calendar.NamedDays", NamedDays.NAMES));
        all.add(new Family("calendar.PatternFunctions", PatternFunctions.NAMES));
        all.add(new Family("calendar.Truncation", Truncation.NAMES));
        all.add(new Family("collection.ArrayEdits", ArrayEdits.NAMES));
        all.add(new Family("collection.ArrayLambdaFunctions", ArrayLambdaFunctions.NAMES));
        all.add(new Family("collection.ArrayOrder", ArrayOrder.NAMES));
        all.add(new Family("collection.ArraySets", ArraySets.NAMES));
        all.add(new Family("collection.ArrayShapes", ArrayShapes.NAMES));
        all.add(new Family("collection.MapLambdaFunctions", MapLambdaFunctions.NAMES));
        all.add(new Family("collection.Sequences", Sequences.NAMES));
        all.add(new Family("calendar.UnitArithmetic", UnitArithmetic.NAMES));
        all.add(new Family("calendar.ZoneFunctions", ZoneFunctions.NAMES));
        all.add(new Family("collection.ArrayFunctions", ArrayFunctions.NAMES));
        all.add(new Family("conditional.ConditionalFunctions", ConditionalFunctions.NAMES));
        all.add(new Family("conversion.CastFunctions", CastFunctions.NAMES));
        all.add(new Family("encoding.Base64Text", Base64Text.NAMES));
        all.add(new Family("encoding.Conversions", Conversions.NAMES));
        all.add(new Family("encoding.Hexadecimal", Hexadecimal.NAMES));
        all.add(new Family("encoding.Urls", Urls.NAMES));
        all.add(new Family("format.JavaFormats", JavaFormats.NAMES));
        all.add(new Family("format.PictureFunctions", PictureFunctions.NAMES));
        all.add(new Family("hash.Digests", Digests.NAMES));
        all.add(new Family("hash.ValueHashes", ValueHashes.NAMES));
        all.add(new Family("math.Bitwise", Bitwise.NAMES));
        all.add(new Family("math.RealFunctions", RealFunctions.NAMES));
        all.add(new Family("math.Rounding", Rounding.NAMES));
        all.add(new Family("math.SignedFunctions", SignedFunctions.NAMES));
        all.add(new Family("math.TryArithmetic", TryArithmetic.NAMES));
        all.add(new Family("regex.RegexFunctions", RegexFunctions.NAMES));
        all.add(new Family("text.Characters", Characters.NAMES));
        all.add(new Family("text.Concatenation", Concatenation.NAMES));
        all.add(new Family("text.Delimited", Delimited.NAMES));
        all.add(new Family("text.LetterCase", LetterCase.NAMES));
        all.add(new Family("text.Padding", Padding.NAMES));
        all.add(new Family("text.Substrings", Substrings.NAMES));
        all.add(new Family("text.TextPredicates", TextPredicates.NAMES));
        all.add(new Family("text.Trimming", Trimming.NAMES));
        all.add(new Family("text.Utf8Validation", Utf8Validation.NAMES));
        all.add(new Family("text.Words", Words.NAMES));
        return all;
    }
}
