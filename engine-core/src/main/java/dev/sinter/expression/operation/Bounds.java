package dev.sinter.expression.operation;

import dev.sinter.datetime.Dates;
import dev.sinter.expression.Domain;
import dev.sinter.types.AtomicType;
import java.util.List;

/** How bounds on a result follow from bounds on the arguments. */
public interface Bounds {
    Domain of(List<Domain> arguments);

    /** The rules that have no parameters. */
    enum Derived implements Bounds {
        NONE,
        SUM,
        DIFFERENCE,
        NEGATION,
        MAGNITUDE,
        /** Of {@code pmod} on integers. */
        POSITIVE_REMAINDER,
        /** Of a bitwise AND. */
        MASK,
        /** Of a date. */
        YEAR;

        @Override
        public Domain of(List<Domain> arguments) {
            Domain first = arguments.get(0);
            Domain last = arguments.get(arguments.size() - 1);
            return switch (this) {
                case NONE -> Domain.ANY;
                case SUM -> first.plus(last);
                case DIFFERENCE -> first.minus(last);
                case NEGATION -> first.isBounded() ? between(-first.max(), -first.min()) : Domain.ANY;
                case MAGNITUDE -> first.isBounded() ? between(0, first.magnitude()) : Domain.ANY;
                case POSITIVE_REMAINDER -> last.min() > 0 ? between(0, last.max() - 1) : Domain.ANY;
                case MASK ->
                    last.min() >= 0 ? between(0, last.max()) : first.min() >= 0 ? between(0, first.max()) : Domain.ANY;
                case YEAR -> {
                    Domain days = first.within(Domain.of(AtomicType.DATE)) ? first : Domain.of(AtomicType.DATE);
                    yield between(Dates.year((int) days.min()), Dates.year((int) days.max()));
                }
            };
        }

        private static Domain between(long min, long max) {
            return new Domain(min, max, true);
        }
    }

    /** The same for all arguments. */
    record Fixed(long min, long max) implements Bounds {
        @Override
        public Domain of(List<Domain> arguments) {
            return new Domain(min, max, true);
        }
    }

    /** The first argument with zeros appended. */
    record Raised(int digits) implements Bounds {
        @Override
        public Domain of(List<Domain> arguments) {
            return arguments.get(0).scaledUp(digits);
        }
    }

    /** The first argument, moved by an amount between two limits. */
    record Moved(long least, long most) implements Bounds {
        @Override
        public Domain of(List<Domain> arguments) {
            return arguments.get(0).plus(new Domain(least, most, false));
        }
    }
}
