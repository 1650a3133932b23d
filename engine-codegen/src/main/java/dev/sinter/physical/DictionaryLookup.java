package dev.sinter.physical;

import dev.sinter.expression.ScalarFunction;
import dev.sinter.vector.dictionary.Dictionary;

/** The function that gives the entry of a dictionary for which its argument, a code, stands. */
public interface DictionaryLookup extends ScalarFunction {
    Dictionary dictionary();
}
