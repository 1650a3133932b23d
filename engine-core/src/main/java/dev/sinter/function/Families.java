package dev.sinter.function;

import dev.sinter.function.analytic.AggregateFunctions;
import dev.sinter.function.analytic.WindowFunctions;
import dev.sinter.function.calendar.DateFields;
import dev.sinter.function.calendar.DateShifts;
import dev.sinter.function.calendar.Truncation;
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
import dev.sinter.function.math.Bitwise;
import dev.sinter.function.math.RealFunctions;
import dev.sinter.function.math.Rounding;
import dev.sinter.function.math.SignedFunctions;
import dev.sinter.function.math.TryArithmetic;
import dev.sinter.function.text.Concatenation;
import dev.sinter.function.text.LetterCase;
import dev.sinter.function.text.Substrings;
import dev.sinter.function.text.TextPredicates;
import dev.sinter.function.text.Trimming;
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
        all.add(new Family("calendar.Truncation", Truncation.NAMES));
        all.add(new Family("collection.ArrayEdits", ArrayEdits.NAMES));
        all.add(new Family("collection.ArrayLambdaFunctions", ArrayLambdaFunctions.NAMES));
        all.add(new Family("collection.ArrayOrder", ArrayOrder.NAMES));
        all.add(new Family("collection.ArraySets", ArraySets.NAMES));
        all.add(new Family("collection.ArrayShapes", ArrayShapes.NAMES));
        all.add(new Family("collection.MapLambdaFunctions", MapLambdaFunctions.NAMES));
        all.add(new Family("collection.Sequences", Sequences.NAMES));
        all.add(new Family("collection.ArrayFunctions", ArrayFunctions.NAMES));
        all.add(new Family("conditional.ConditionalFunctions", ConditionalFunctions.NAMES));
        all.add(new Family("conversion.CastFunctions", CastFunctions.NAMES));
        all.add(new Family("math.Bitwise", Bitwise.NAMES));
        all.add(new Family("math.RealFunctions", RealFunctions.NAMES));
        all.add(new Family("math.Rounding", Rounding.NAMES));
        all.add(new Family("math.SignedFunctions", SignedFunctions.NAMES));
        all.add(new Family("math.TryArithmetic", TryArithmetic.NAMES));
        all.add(new Family("text.Concatenation", Concatenation.NAMES));
        all.add(new Family("text.LetterCase", LetterCase.NAMES));
        all.add(new Family("text.Substrings", Substrings.NAMES));
        all.add(new Family("text.TextPredicates", TextPredicates.NAMES));
        all.add(new Family("text.Trimming", Trimming.NAMES));
        return all;
    }
}
