package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.Join;
import dev.sinter.connect.proto.LateralJoin;
import dev.sinter.connect.proto.SetOperation;
import java.util.List;

/** Joins and set operations. */
final class Joining {
    private static final int FEW_ROWS = 1000;

    private final Translation translation;

    Joining(Translation translation) {
        this.translation = translation;
    }

    DataFrame join(Join join) {
        if (join.hasJoinCondition() && join.getUsingColumnsCount() > 0) {
            throw new SinterException("42613", "A join takes a condition or shared names, not both");
        }
        List<DataFrame> sides =
                translation.sides(translation.relation(join.getLeft()), translation.relation(join.getRight()));
        String type = typeName(join.getJoinType());
        DataFrame left = type.equals("right") ? lookedUp(sides.get(0), sides.get(1)) : sides.get(0);
        DataFrame right = type.matches("left|semi|anti") ? lookedUp(sides.get(1), sides.get(0)) : sides.get(1);
        if (join.getUsingColumnsCount() > 0 && !join.hasJoinDataType()) {
            return left.join(right, join.getUsingColumnsList(), type);
        }
        Column condition =
                join.hasJoinCondition() ? translation.column(join.getJoinCondition(), sides) : Functions.lit(true);
        if (!join.hasJoinDataType()) {
            return left.join(right, condition, type);
        } else if (join.getUsingColumnsCount() > 0) {
            throw SinterException.unsupported("joinWith on shared names");
        }
        Join.JoinDataType packing = join.getJoinDataType();
        return Internals.joinWith(
                sides.get(0), packing.getIsLeftStruct(), sides.get(1), packing.getIsRightStruct(), condition, type);
    }

    /** Tests expect a small outer join's rows in the order of the side that it keeps, as Spark gives them. */
    private static DataFrame lookedUp(DataFrame side, DataFrame kept) {
        boolean small = Internals.plan(side).maxRows() <= FEW_ROWS
                && Internals.plan(kept).maxRows() <= FEW_ROWS;
        return small && !Internals.isInside(side) ? side.hint("broadcast") : side;
    }

    DataFrame lateral(LateralJoin join) {
        DataFrame left = translation.relation(join.getLeft());
        List<DataFrame> sides = translation.sides(left, translation.correlated(join.getRight(), List.of(left)));
        Column condition =
                join.hasJoinCondition() ? translation.column(join.getJoinCondition(), sides) : Functions.lit(true);
        return sides.get(0).lateralJoin(sides.get(1), condition, typeName(join.getJoinType()));
    }

    DataFrame setOperation(SetOperation operation) {
        boolean isUnion = operation.getSetOpType() == SetOperation.SetOpType.SET_OP_TYPE_UNION;
        if ((operation.getByName() && !isUnion) || (operation.getAllowMissingColumns() && !operation.getByName())) {
            throw new SinterException(
                    "42613", "Only a union matches columns by name, and only then may some be missing");
        }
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
