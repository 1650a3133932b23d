package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a join gives for each row, depending on its matches. */
public enum JoinType {
    INNER,
    LEFT_OUTER,
    RIGHT_OUTER,
    FULL_OUTER,
    /** Each left row that has a match, once. */
    LEFT_SEMI,
    /** Each left row that has none. */
    LEFT_ANTI,
    /** Every left row, once, with a boolean column that says whether it has a match. */
    EXISTENCE,
    /** A left outer join in which a second match for a left row is an error: a correlated scalar subquery. */
    LEFT_SINGLE;

    /** Whether the right side's columns are in the output. */
    public boolean outputsRight() {
        return this != LEFT_SEMI && this != LEFT_ANTI && this != EXISTENCE;
    }

    /** Whether a left row without a match is in the output. */
    public boolean keepsUnmatchedLeft() {
        return this != INNER && this != RIGHT_OUTER && this != LEFT_SEMI;
    }

    /** Whether a right row without a match is in the output. */
    public boolean keepsUnmatchedRight() {
        return this == RIGHT_OUTER || this == FULL_OUTER;
    }

    /** What is proven about the output of a join of this type. */
    public Facts facts(Facts left, Facts right, Expression condition, @Nullable Attribute exists) {
        if (exists != null) {
            return left.and(new Facts(Map.of(exists, new Domain(0, 1, false))));
        }
        Facts both = (keepsUnmatchedRight() ? left.padded() : left).and(keepsUnmatchedLeft() ? right.padded() : right);
        return this == INNER || this == LEFT_SEMI ? both.where(condition) : both;
    }
}
