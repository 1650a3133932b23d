package dev.sinter.profile;

import static dev.sinter.profile.PlanLayout.BEND;
import static dev.sinter.profile.PlanLayout.BOX_HEADING;
import static dev.sinter.profile.PlanLayout.BOX_PADDING;
import static dev.sinter.profile.PlanLayout.CARD_WIDTH;
import static dev.sinter.profile.PlanLayout.EDGE;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.StageMetrics;
import dev.sinter.profile.PlanLayout.Place;
import java.util.List;
import java.util.Locale;

/** The plan as SVG. All geometry is in attributes, since the page's policy allows no style attribute. */
final class PlanDrawing {
    private static final double THINNEST = 1.5;
    private static final double THICKEST = 26;

    /** A query that moves fewer rows than this has no edge of the full thickness. */
    private static final long MANY_ROWS = 1000;

    private final Html html;
    private final Stages stages;
    private final PlanLayout layout;
    private long mostRows = MANY_ROWS;

    /** The first tree is the plan, and the others are its subqueries. */
    PlanDrawing(Html html, Stages stages, List<OperatorMetrics> trees) {
        this.html = html;
        this.stages = stages;
        this.layout = new PlanLayout(trees);
        for (Place place : layout.places()) {
            mostRows = Math.max(mostRows, place.operator.rows());
        }
    }

    void write() {
        String view = "0 0 " + layout.width() + " " + layout.height();
        html.open("svg", "id", "drawing", "width", layout.width(), "height", layout.height(), "viewBox", view);
        for (Place place : layout.places()) {
            StageMetrics stage = stages.of(place.operator);
            if (place.opensBox && stage != null) {
                box(place, stage);
            }
        }
        for (int i = 0; i < layout.roots().size(); i++) {
            Place root = layout.roots().get(i);
            String heading = i == 0 ? "Result" : "Subquery " + i;
            html.leaf("text", heading, "class", "tree-heading", "x", root.middle(), "y", root.top - 5);
            edge(root, "M" + root.middle() + " " + root.top);
        }
        for (Place place : layout.places()) {
            for (Place input : place.inputs) {
                edge(input, path(place, input));
            }
        }
        for (Place place : layout.places()) {
            card(place);
        }
        html.close();
    }

    private void box(Place first, StageMetrics stage) {
        int left = first.left() - BOX_PADDING;
        int top = first.top + EDGE;
        int width = CARD_WIDTH + 2 * BOX_PADDING;
        int height = first.bottomOfBox.cardBottom() + BOX_PADDING - top;
        boolean compiled = stage.mode() == StageMetrics.Mode.COMPILED;
        html.open(
                "g", "class", "box " + stages.heat(stage) + (compiled ? "" : " interpreted"), "data-stage", stage.id());
        html.leaf("rect", "", "x", left, "y", top, "width", width, "height", height, "rx", 10);
        int baseline = top + BOX_HEADING - 10;
        html.open("text", "x", first.left() + 2, "y", baseline).text("Stage " + stage.id());
        if (!compiled) {
            html.leaf("tspan", " " + Stages.mode(stage), "class", "mode");
        }
        html.close();
        String time = Units.time(stage.pipelineTime()) + " · " + Units.percent(stages.share(stage));
        html.leaf("text", time, "class", "time", "x", first.left() + CARD_WIDTH - 2, "y", baseline);
        html.close();
    }

    /** From an operator to where its input's place begins. */
    private static String path(Place parent, Place input) {
        if (parent.column == input.column) {
            return "M" + parent.middle() + " " + parent.cardBottom();
        }
        int side = Integer.signum(input.column - parent.column);
        int level = input.top - BEND;
        return "M" + (parent.middle() + side * CARD_WIDTH / 2) + " " + level + "H" + (input.middle() - side * BEND)
                + "Q" + input.middle() + " " + level + " " + input.middle() + " " + input.top;
    }

    private void edge(Place from, String start) {
        String width = String.format(Locale.ROOT, "%.1f", thickness(from));
        String path = start + "V" + (from.top + EDGE);
        String style = from.operator.rows() == 0 ? "edge empty" : "edge";
        html.leaf("path", "", "class", style, "d", path, "stroke-width", width, "data-from", from.operator.id());
    }

    /** By the square root, since rows span more orders of magnitude than pixels do. */
    private double thickness(Place from) {
        return THINNEST + (THICKEST - THINNEST) * Math.sqrt((double) Math.max(0, from.operator.rows()) / mostRows);
    }

    private void card(Place place) {
        OperatorMetrics operator = place.operator;
        int aside = (int) (thickness(place) / 2) + 7;
        int baseline = place.top + EDGE - 7;
        String rows = Units.roughly(operator.rows()) + (operator.rows() == 1 ? " row" : " rows");
        html.leaf("text", rows, "class", "rows", "x", place.middle() - aside, "y", baseline);
        if (operator.estimatedRows().isPresent()) {
            boolean farOff = Estimates.isFarOff(operator);
            String estimate = "est. " + Units.roughly(operator.estimatedRows().getAsLong()) + (farOff ? " ▲" : "");
            String style = farOff ? "estimate warning" : "estimate";
            html.leaf("text", estimate, "class", style, "x", place.middle() + aside, "y", baseline);
        }
        int height = place.cardHeight();
        html.open("foreignObject", "x", place.left(), "y", place.cardTop(), "width", CARD_WIDTH, "height", height);
        OperatorCard.write(html, operator);
        html.close();
    }
}
