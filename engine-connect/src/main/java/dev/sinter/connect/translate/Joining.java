package dev.sinter.connect.translate;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Join;
import dev.sinter.connect.proto.SetOperation;
import java.util.List;

/** The relations with two inputs. */
final class Joining {
    private final Translation translation;

    Joining(Translation translation) {
        this.translation = translation;
    }

    DataFrame join(Join join) {
        DataFrame left = translation.relation(join.getLeft());
        DataFrame right = translation.relation(join.getRight());
        String type = typeName(join.getJoinType());
        return join.hasJoinCondition()
                ? left.join(right, translation.column(join.getJoinCondition(), List.of(left, right)), type)
                : left.join(right, join.getUsingColumnsList(), type);
    }

    DataFrame setOperation(SetOperation operation) {
        DataFrame left = translation.relation(operation.getLeftInput());
        DataFrame right = translation.relation(operation.getRightInput());
        boolean all = operation.getIsAll();
        return switch (operation.getSetOpType()) {
            case SET_OP_TYPE_UNION -> {
                DataFrame both = operation.getByName()
                        ? left.unionByName(right, operation.getAllowMissingColumns())
                        : left.union(right);
                yield all ? both : both.distinct();
            }
            case SET_OP_TYPE_INTERSECT -> all ? left.intersectAll(right) : left.intersect(right);
            case SET_OP_TYPE_EXCEPT -> all ? left.exceptAll(right) : left.except(right);
            default -> throw SinterException.unsupported("the set operation " + operation.getSetOpType());
        };
    }

    private static String typeName(Join.JoinType type) {
        return switch (type) {
            case JOIN_TYPE_FULL_OUTER -> "full";
            case JOIN_TYPE_LEFT_OUTER -> "left";
            case JOIN_TYPE_RIGHT_OUTER -> "right";
            case JOIN_TYPE_LEFT_ANTI -> "anti";
            case JOIN_TYPE_LEFT_SEMI -> "semi";
            case JOIN_TYPE_CROSS -> "cross";
            case JOIN_TYPE_INNER, JOIN_TYPE_UNSPECIFIED -> "inner";
            case UNRECOGNIZED -> throw SinterException.unsupported("this type of join");
        };
    }
}
