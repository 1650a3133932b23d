package dev.sinter.physical.join;

import dev.sinter.codegen.BatchLoop;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.LoopInput;
import dev.sinter.codegen.Producer;
import dev.sinter.codegen.Template;
import dev.sinter.codegen.Variable;
import dev.sinter.codegen.VectorCode;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.join.BuildSide;
import dev.sinter.runtime.join.JoinIndex;
import dev.sinter.runtime.join.JoinLookup;
import dev.sinter.runtime.join.JoinSpec;
import dev.sinter.runtime.join.JoinTable;
import dev.sinter.runtime.join.RowIndex;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Emits the code that looks the current row up in a join's table. */
final class ProbeCode {
    private final CodegenContext context;
    private final JoinExec join;
    private final JoinSpec spec;
    private final Downstream downstream;
    private final String side;
    private final boolean shared;
    private final String table;
    private final String index;
    private final Map<Integer, String> pageArrays = new HashMap<>();
    /** The end of a call that takes the current row's range. */
    private String range = "";

    /** If whole batches are looked up, which compares the keys too: a call for the next match, less its last argument. */
    private @Nullable String nextInBatch;

    ProbeCode(CodegenContext context, JoinExec join, Downstream downstream) {
        this.context = context;
        this.join = join;
        this.spec = join.spec();
        this.downstream = downstream;
        this.side = context.reference(BuildSide.class, "buildSide", join::newBuildSide);
        this.shared = !join.readsBatches(context);
        this.table = context.field(JoinTable.class, "joinTable", shared ? side + ".table()" : "null");
        this.index = context.field(indexClass(), "joinIndex", shared ? indexOfTable() : "null");
    }

    /** The loop over the streamed rows that the build side hands out. */
    Producer overBatches() {
        return new BatchLoop(context, join.streamed().output(), join.streamed().facts(), input())
                .overField("streamed", side + ".streamed()");
    }

    /** What becomes of the streamed side's rows. */
    Downstream input() {
        if (spec.onlyMarks()) {
            return Downstream.blocking(this::markMatches);
        }
        if (!spec.type().outputsRight()) {
            return downstream.through(this::testForMatch);
        }
        if (spec.type() == JoinType.LEFT_SINGLE) {
            return downstream.through(this::pairWithOnlyMatch);
        }
        if (join.hasUniquePackedKeys()) {
            return downstream.through(this::pairWithUniqueMatch);
        }
        return downstream.multiplied(spec.keepsUnmatchedStreamed() ? this::pairOrPad : this::pairWithMatches);
    }

    /** Without an inner loop the JIT compiles the stage sooner, and better. */
    private void pairWithUniqueMatch() {
        String match = firstMatch();
        boolean pads = spec.keepsUnmatchedStreamed();
        String found = pads ? context.local(int.class, "found", "-1") : match;
        template("""
                if ($match >= 0) {
                  $ifPasses
                }
                """, match, () -> {
                    if (spec.hasTail()) {
                        context.line(table + ".mark(" + match + ");");
                    }
                    if (pads) {
                        context.line(found + " = " + match + ";");
                    } else {
                        downstream.consume();
                    }
                })
                .emit();
        if (pads) {
            consumePadded(found);
        }
    }

    private void pairWithMatches() {
        String match = firstMatch();
        template("""
                while ($match >= 0$wanted) {
                  $ifPasses
                  $advance
                }
                """, match, () -> {
                    if (spec.hasTail()) {
                        context.line(table + ".mark(" + match + ");");
                    }
                    downstream.consume();
                })
                .with("wanted", downstream.andWanted())
                .emit();
    }

    /** The code above is emitted once, for pairs and padded rows alike. */
    private void pairOrPad() {
        String match = firstMatch();
        String found = context.name("found");
        template("""
                boolean $first = true;
                while (($first || $match >= 0)$wanted) {
                  int $found = -1;
                  while ($match >= 0 && $found < 0) {
                    $ifPasses
                    $advance
                  }
                  if ($found >= 0 || $first) {
                    $consume
                  }
                  $first = false;
                }
                """, match, () -> {
                    context.line(found + " = " + match + ";");
                    if (spec.hasTail()) {
                        context.line(table + ".mark(" + match + ");");
                    }
                })
                .with("first", context.name("first"))
                .with("found", found)
                .with("wanted", downstream.andWanted())
                .body("consume", () -> consumePadded(found))
                .emit();
    }

    private void pairWithOnlyMatch() {
        String match = firstMatch();
        String found = context.local(int.class, "found", "-1");
        String error = context.type(ScalarSubquery.class) + ".tooManyRows().at("
                + context.referenceAs(Origin.class, worker -> spec.origin()) + ")";
        template("""
                while ($match >= 0) {
                  $ifPasses
                  $advance
                }
                """, match, () -> {
                    context.when(found + " >= 0", () -> context.line("throw " + error + ";"));
                    context.line(found + " = " + match + ";");
                })
                .emit();
        consumePadded(found);
    }

    private void testForMatch() {
        String match = firstMatch();
        String found = context.name("found");
        template("""
                boolean $found = false;
                while ($match >= 0 && !$found) {
                  $ifPasses
                  $advance
                }
                """, match, () -> context.line(found + " = true;"))
                .with("found", found)
                .emit();
        if (spec.exists() != null) {
            context.bind(spec.exists(), Variable.of(Layout.BOOLEAN, found));
            downstream.consume();
        } else if (spec.nullAware()) {
            String unknown = context.evaluate(spec.packedKey()).isNull() + " || " + table + ".hasNullKey()";
            context.when(table + ".isEmpty() || !(" + found + " || " + unknown + ")", downstream::consume);
        } else {
            context.when((spec.type() == JoinType.LEFT_ANTI ? "!" : "") + found, downstream::consume);
        }
    }

    /** With only keys to compare, whoever marked one row goes on to mark all its equals, so the others can stop there. */
    private void markMatches() {
        String match = firstMatch();
        boolean onlyKeys = spec.residual().equals(Literal.TRUE);
        String done = context.name("done");
        String loop = onlyKeys ? """
                boolean $done = false;
                while ($match >= 0 && !$done) {
                  $ifPasses
                  $advance
                }
                """ : """
                while ($match >= 0) {
                  if (!$table.isMarked($match)) {
                    $ifPasses
                  }
                  $advance
                }
                """;
        template(loop, match, () -> {
                    if (onlyKeys) {
                        context.line(done + " = " + table + ".isMarked(" + match + ");");
                    }
                    context.line(table + ".mark(" + match + ");");
                })
                .with("done", done)
                .with("table", table)
                .emit();
    }

    /** The streamed side's loop, with the change of table before it and the loop over build rows after it. */
    Producer around(Producer probing) {
        if (shared && !spec.hasTail()) {
            return probing;
        }
        String start = "morsel = " + side + ".start(morsel);\n";
        Producer joined = spec.hasTail() ? withTail(probing) : probing;
        if (shared) {
            return new Producer(start + joined.open(), joined.step());
        }
        String startPass = context.method("void", "startPass", () -> {
            context.line(table + " = " + side + ".table();");
            context.line(index + " = " + indexOfTable() + ";");
            pageArrays.forEach((position, pages) -> context.line(pages + " = " + pagesOf(position) + ";"));
            context.code("$open").with("open", joined.open()).emit();
        });
        // The last table is let go first, since the next may need its room.
        Runnable forget = () -> {
            context.line(table + " = null;");
            context.line(index + " = null;");
            pageArrays.values().forEach(pages -> context.line(pages + " = null;"));
        };
        String nextPass = context.method(
                "boolean",
                "nextPass",
                () -> context.code("""
                $forget
                if (!$side.nextPass()) {
                  return false;
                }
                $startPass;
                return true;
                """)
                        .body("forget", forget)
                        .with("side", side)
                        .with("startPass", startPass)
                        .emit());
        String wanted = "true" + downstream.andWanted();
        return new Producer(start + startPass + ";", "(" + joined.step() + " || (" + wanted + " && " + nextPass + "))");
    }

    private Producer withTail(Producer probing) {
        Attribute mark = spec.exists() != null ? spec.exists() : new Attribute("matched", AtomicType.BOOLEAN);
        Downstream padding = downstream.through(() -> {
            for (Attribute column : join.streamed().output()) {
                context.bind(column, Variable.nullOf(column.type().layout()));
            }
            downstream.consume();
        });
        Producer tail = new BatchLoop(
                        context,
                        LogicalPlan.concat(join.build().output(), List.of(mark)),
                        join.build().facts().and(new Facts(Map.of(mark, new Domain(0, 1, false)))),
                        spec.onlyMarks() ? downstream : padding)
                .overField("joinTail", side);
        String probes = context.field(boolean.class, "probing", "false");
        String open = context.code("""
                $openTail
                $probes = morsel >= 0;
                if ($probes) {
                  $openProbe
                }""")
                .with("probes", probes)
                .with("openTail", tail.open())
                .with("openProbe", probing.open())
                .render();
        return new Producer(
                open, "((" + probes + " = " + probes + " && " + probing.step() + ") || " + tail.step() + ")");
    }

    private String firstMatch() {
        String match = firstOfKey();
        JoinSpec.Ranges ranges = spec.ranges();
        if (ranges != null) {
            String low = context.local(long.class, "low", "0L");
            String high = context.local(long.class, "high", "0L");
            range = ", " + low + ", " + high + ")";
            context.when(match + " >= 0 && " + table + ".hasRanges()", () -> {
                context.line(low + " = " + context.evaluate(ranges.low()).value() + ";");
                context.line(high + " = " + context.evaluate(ranges.high()).value() + ";");
                context.line(match + " = " + table + ".firstOverlapping(" + match + range + ";");
            });
        }
        return match;
    }

    private String successorOf(String match) {
        if (spec.ranges() != null) {
            return table + ".nextOverlapping(" + match + range;
        }
        return (nextInBatch != null ? nextInBatch : index + ".next(") + match + ")";
    }

    private String firstOfKey() {
        LoopInput loop = context.loopInput();
        int[] positions = shared && loop != null ? loop.positionsOf(join.streamedKeys()) : null;
        nextInBatch = null;
        if (loop != null
                && positions != null
                && join.gainsByBatches()
                && join.streamed().keepsManyRows()) {
            String batches = context.reference(JoinLookup.class, "lookup", worker -> join.newLookup(positions, worker));
            String matches = context.beforeLoop(
                    () -> context.local(int[].class, "matches", batches + ".of(" + loop.cursor() + ")"));
            nextInBatch = batches + ".next(" + loop.row() + ", ";
            return context.local(int.class, "match", matches + "[" + loop.row() + "]");
        }
        Variable packedKey = context.evaluate(spec.packedKey());
        String lookup = index + ".first(" + packedKey.value() + ")";
        return context.local(
                int.class, "match", packedKey.nullable() ? packedKey.isNull() + " ? -1 : " + lookup : lookup);
    }

    /** A loop over the candidates, with the holes that every such loop has filled in. */
    private Template template(String loop, String match, Runnable onPass) {
        return context.code(loop)
                .with("match", match)
                .body("ifPasses", () -> {
                    bindBuildRow(match, false);
                    context.filter(condition(), onPass);
                })
                .body("advance", () -> {
                    context.line(match + " = " + successorOf(match) + ";");
                    context.when(match + " >= 0", () -> context.line("tick();"));
                });
    }

    /** A replayed pair is tested again, which is harmless unless the answer might be another. */
    private Expression condition() {
        if (nextInBatch != null) {
            return spec.residual();
        }
        if (shared || spec.condition().deterministic()) {
            return spec.condition();
        }
        Attribute replayed = new Attribute("replayed", AtomicType.BOOLEAN);
        context.bind(
                replayed, Variable.of(Layout.BOOLEAN, context.local(boolean.class, "replayed", side + ".replays()")));
        return CaseWhen.of(replayed, Literal.TRUE, spec.condition());
    }

    private void consumePadded(String row) {
        bindBuildRow(row, true);
        downstream.consume();
    }

    private void bindBuildRow(String row, boolean maybeAbsent) {
        List<Attribute> columns = join.build().output();
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            context.bindLazily(columns.get(i), () -> {
                if (!maybeAbsent) {
                    return load(position, row);
                }
                Variable value = context.declare(columns.get(position).type().layout(), true);
                context.when(row + " >= 0", () -> context.assign(value, load(position, row)));
                return value;
            });
        }
    }

    private String pagesOf(int position) {
        Class<?> type =
                ColumnVector.classOf(join.build().output().get(position).type().layout());
        return "(" + context.type(type.arrayType()) + ") " + table + ".column(" + position + ")";
    }

    private String indexOfTable() {
        return "(" + context.type(indexClass()) + ") " + table + ".index";
    }

    private Class<?> indexClass() {
        return shared ? JoinIndex.class : RowIndex.class;
    }

    private Variable load(int position, String row) {
        Attribute column = join.build().output().get(position);
        Class<? extends ColumnVector> type = ColumnVector.classOf(column.type().layout());
        String pages = pageArrays.computeIfAbsent(
                position, key -> context.field(type.arrayType(), "buildPages", shared ? pagesOf(position) : "null"));
        String page = context.local(type, "page", pages + "[" + row + " >>> " + JoinIndex.PAGE_BITS + "]");
        String place = "(" + row + " & " + (JoinIndex.PAGE_ROWS - 1) + ")";
        return context.copy(
                VectorCode.element(column.type().layout(), join.build().facts().nullable(column), page, place),
                "build");
    }
}
