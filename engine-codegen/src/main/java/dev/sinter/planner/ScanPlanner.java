package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.scan.PushedFilters;
import dev.sinter.physical.scan.TableScanExec;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Scan;
import dev.sinter.source.SourceFilter;
import dev.sinter.table.Pushdown;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.table.StoredStrings;
import dev.sinter.table.TableSource;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.dictionary.Dictionary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans a scan and the filter directly above it, of which it hands the source all that it can test. */
final class ScanPlanner {
    private final Planner planner;
    private final Scan scan;
    private final TableSource source;

    /** The source's column behind each physical one, in the table's order. */
    private final Map<Attribute, ScanColumn> stored = new LinkedHashMap<>();

    /** Each logical column as an expression over the physical ones. */
    private final Map<Attribute, Expression> columns = new HashMap<>();

    /** The source's column behind each expression that a kernel can test. */
    private final Map<Expression, ScanColumn> testable = new HashMap<>();

    private final List<PushedFilters.Kernel> kernels = new ArrayList<>();
    private final List<SourceFilter> filters = new ArrayList<>();

    /** The conjuncts that the source has taken, in either form. */
    private final List<Expression> taken = new ArrayList<>();

    private Facts facts = Facts.NONE;
    private Expression logicalCondition = Literal.TRUE;
    private List<Expression> lowered = List.of();

    ScanPlanner(Planner planner, Scan scan) {
        this.planner = planner;
        this.source = scan.source().prepared(scan.ordinals(), planner.context());
        this.scan = source.equals(scan.source())
                ? scan
                : (Scan) new Scan(scan.name(), source, scan.ordinals(), scan.output()).at(scan.origin());
    }

    /** A column that only the source tests is not read. */
    Planned plan(Expression condition, Set<Attribute> required) {
        chooseColumns();
        Set<Attribute> read = new HashSet<>();
        for (Attribute column : scan.output()) {
            if (required.contains(column)) {
                Objects.requireNonNull(columns.get(column)).addReferences(read);
            }
        }
        List<Expression> rest = new ArrayList<>();
        List<Expression> proven = new ArrayList<>();
        for (Expression conjunct : conjuncts(condition, planner.lower(condition, columns, facts, source::rowCount))) {
            Pushdown asKernel = pushKernel(conjunct);
            Pushdown pushdown = asKernel == Pushdown.UNSUPPORTED ? pushFilter(conjunct) : asKernel;
            if (asKernel == Pushdown.EXACT) {
                proven.add(conjunct);
            }
            if (pushdown != Pushdown.UNSUPPORTED) {
                taken.add(conjunct);
            }
            if (pushdown != Pushdown.EXACT) {
                rest.add(conjunct);
                conjunct.addReferences(read);
            }
        }
        facts = facts.where(And.of(proven));
        List<Attribute> output = new ArrayList<>(stored.keySet());
        output.retainAll(read);
        output.replaceAll(column -> codedForGrouping(column, rest));
        PushedFilters pushed = new PushedFilters(kernels, List.copyOf(filters), this::shownFilters);
        return filtered(new Planned(new TableScanExec(scan, stored, pushed, output, facts), columns), rest);
    }

    /** Takes each column in the most compact form that the source has it in: as a row id, a code or a value. */
    private void chooseColumns() {
        Map<Attribute, Domain> domains = new HashMap<>();
        Attribute rowId = new Attribute("row", AtomicType.LONG);
        for (int i = 0; i < scan.output().size(); i++) {
            Attribute logical = scan.output().get(i);
            int ordinal = scan.ordinals().get(i);
            // A join reads its key at once, so a row id would only pay off in a later grouping.
            boolean late = !planner.isScannedKey(logical) || planner.groupsBy(logical);
            StoredStrings strings = late ? source.storedStrings(ordinal) : null;
            if (strings != null) {
                Expression fetched = LateStrings.fetched(rowId, strings, logical);
                columns.put(logical, fetched);
                testable.put(fetched, ScanColumn.plain(ordinal));
                stored.put(rowId, ScanColumn.ROW_ID);
                domains.put(rowId, new Domain(0, strings.maxRowId(), false));
                continue;
            }
            Dictionary dictionary = source.dictionary(ordinal);
            Attribute physical = dictionary == null ? logical : new Attribute(logical.name(), AtomicType.INT);
            ScanColumn column = new ScanColumn(ordinal, dictionary);
            stored.put(physical, column);
            testable.put(physical, column);
            columns.put(
                    logical, dictionary == null ? logical : CodedStrings.decoded(physical, dictionary, logical.type()));
            Domain domain = scan.facts().of(logical);
            domains.put(
                    physical, dictionary == null ? domain : new Domain(0, dictionary.size() - 1, domain.nullable()));
        }
        facts = new Facts(domains);
    }

    /** Listing a column's strings takes a look at each of its chunks, which only grouping repays. */
    private Attribute codedForGrouping(Attribute column, List<Expression> rest) {
        int ordinal = Objects.requireNonNull(stored.get(column)).ordinal();
        Dictionary dictionary = column.type() == AtomicType.STRING && planner.groupsBy(column)
                ? source.collectDictionary(ordinal, planner.context())
                : null;
        if (dictionary == null) {
            return column;
        }
        Attribute code = new Attribute(column.name(), AtomicType.INT);
        Expression decoded = CodedStrings.decoded(code, dictionary, column.type());
        facts = facts.and(new Facts(Map.of(code, new Domain(0, dictionary.size() - 1, facts.nullable(column)))));
        stored.put(code, new ScanColumn(ordinal, dictionary));
        columns.put(column, decoded);
        rest.replaceAll(conjunct -> conjunct.transformUp(node -> node.equals(column) ? decoded : node));
        return code;
    }

    /** Offers a kernel that tests a conjunct, or failing that one that the conjunct implies. */
    private Pushdown pushKernel(Expression conjunct) {
        ScanFilter same = filterFor(conjunct, false);
        ScanFilter kernel = same != null ? same : WallClockBounds.impliedBy(conjunct, testable);
        Pushdown pushdown = kernel == null ? Pushdown.UNSUPPORTED : source.pushdown(kernel);
        if (kernel == null || pushdown == Pushdown.UNSUPPORTED) {
            return Pushdown.UNSUPPORTED;
        }
        push(conjunct, kernel);
        return same != null ? pushdown : Pushdown.INEXACT;
    }

    private Pushdown pushFilter(Expression conjunct) {
        SourceFilter filter = new SourceFilters(scan).translate(conjunct);
        Pushdown pushdown = filter == null ? Pushdown.UNSUPPORTED : source.pushdown(filter);
        if (pushdown != Pushdown.UNSUPPORTED) {
            filters.add(filter);
        }
        return pushdown;
    }

    private List<SourceFilter> shownFilters() {
        List<SourceFilter> shown = new ArrayList<>();
        for (Expression conjunct : taken) {
            SourceFilter filter = new SourceFilters(scan).translate(conjunct);
            if (filter != null) {
                shown.add(filter);
            }
        }
        return shown;
    }

    private List<Expression> conjuncts(Expression logical, Expression physical) {
        logicalCondition = logical;
        lowered = And.conjunctsOf(physical);
        return lowered;
    }

    private Planned filtered(Planned input, List<Expression> rest) {
        if (rest.isEmpty()) {
            return input;
        }
        input.plan().expect(() -> rowsBefore(rest));
        return input.over(new FilterExec(And.of(rest), input.plan()));
    }

    /** The estimate for the scan with the conditions that its source tests, if they can be told from the rest. */
    private double rowsBefore(List<Expression> rest) {
        List<Expression> logical = And.conjunctsOf(logicalCondition);
        List<Expression> tested = new ArrayList<>();
        for (int i = 0; logical.size() == lowered.size() && i < logical.size(); i++) {
            if (!rest.contains(lowered.get(i))) {
                tested.add(logical.get(i));
            }
        }
        return planner.estimator()
                .rows(
                        tested.isEmpty() || rest.size() + tested.size() != logical.size()
                                ? scan
                                : new Filter(And.of(tested), scan));
    }

    /** Two bounds on one column become one range, which costs no more than either. */
    private void push(Expression conjunct, ScanFilter filter) {
        for (int i = 0; filter instanceof ScanFilter.IntegerRange range && i < kernels.size(); i++) {
            if (kernels.get(i).filter() instanceof ScanFilter.IntegerRange other
                    && other.ordinal() == range.ordinal()) {
                long min = Math.max(range.min(), other.min());
                long max = Math.min(range.max(), other.max());
                ScanFilter both = new ScanFilter.IntegerRange(range.ordinal(), min, max);
                kernels.set(
                        i,
                        new PushedFilters.Kernel(And.of(List.of(kernels.get(i).condition(), conjunct)), both));
                return;
            }
        }
        kernels.add(new PushedFilters.Kernel(conjunct, filter));
    }

    private @Nullable ScanFilter filterFor(Expression test, boolean negated) {
        if (test instanceof Not) {
            return filterFor(test.child(0), !negated);
        }
        if (test instanceof Comparison comparison
                && comparison.left() instanceof Literal
                && testable.containsKey(comparison.right())) {
            return filterFor(
                    new Comparison(comparison.operator().flipped(), comparison.right(), comparison.left()), negated);
        }
        Expression subject = test.children().isEmpty() ? test : test.child(0);
        ScanColumn column = testable.get(subject);
        if (column == null) {
            return null;
        }
        int ordinal = column.ordinal();
        Layout layout = subject.type().layout();
        if (test instanceof Attribute) {
            return new ScanFilter.IntegerRange(ordinal, negated ? 0 : 1, negated ? 0 : 1);
        }
        if (test instanceof IsNull || test instanceof IsNotNull) {
            return (test instanceof IsNull) != negated
                    ? new ScanFilter.IsNull(ordinal)
                    : new ScanFilter.IsNotNull(ordinal);
        }
        if (test instanceof In in) {
            LiteralSet set = in.literals();
            if (set == null || (negated && set.hasNull())) {
                return null;
            }
            if (layout == Layout.BYTES) {
                return new ScanFilter.Text(ordinal, set, negated);
            }
            return layout.isInteger() ? new ScanFilter.OnIntegers(ordinal, set, negated) : null;
        }
        BytesPredicate text =
                test instanceof Call call && call.function() instanceof CodedStrings.EntryPredicate entries
                        ? entries.predicate()
                        : CodedStrings.predicateOf(test);
        if (text != null) {
            return new ScanFilter.Text(ordinal, text, negated);
        }
        return test instanceof Comparison comparison && comparison.propagatesNull(0) && !negated
                ? filterFor(comparison, ordinal, layout)
                : null;
    }

    private @Nullable ScanFilter filterFor(Comparison comparison, int ordinal, Layout layout) {
        Comparison.Operator operator = comparison.operator();
        ScanColumn other = testable.get(comparison.right());
        if (other != null) {
            return layout.isInteger() && !other.codes()
                    ? new ScanFilter.ColumnComparison(ordinal, operator::holds, other.ordinal())
                    : null;
        }
        boolean real = layout == Layout.FLOAT || layout == Layout.DOUBLE;
        if (!(comparison.right() instanceof Literal literal) || literal.isNull() || !(real || layout.isInteger())) {
            return null;
        }
        if (operator == Comparison.Operator.NOT_EQUAL) {
            return real ? null : new ScanFilter.OnIntegers(ordinal, In.setOf(literal.type(), List.of(literal)), true);
        }
        long value = real ? Ordering.sortableBits(literal.value().real) : literal.value().low;
        if (value == Long.MIN_VALUE || value == Long.MAX_VALUE) {
            return null;
        }
        long min = operator.holds(-1) ? Long.MIN_VALUE : operator.holds(0) ? value : value + 1;
        long max = operator.holds(1) ? Long.MAX_VALUE : operator.holds(0) ? value : value - 1;
        return real ? new ScanFilter.DoubleRange(ordinal, min, max) : new ScanFilter.IntegerRange(ordinal, min, max);
    }
}
