package dev.sinter.expression;

import dev.sinter.context.Dialect;
import java.util.List;

/**
 * How a call was written. The analyzer lowers most calls to trees that have no name in SQL, so it notes this on the
 * root. The note follows the node when its children are replaced, and is no part of its equality.
 *
 * @param name a built-in function's name, an operator's symbol, or {@code try_cast}
 * @param arguments resolved, and without the casts that the function adds
 * @param built the tree that the call became, before anything in it was replaced
 * @param dialect the session's time zone and mode at that moment
 */
public record WrittenCall(String name, List<Expression> arguments, Expression built, Dialect dialect) {}
