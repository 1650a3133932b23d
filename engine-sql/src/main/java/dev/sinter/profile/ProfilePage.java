package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.QueryMetrics;
import java.util.ArrayList;
import java.util.List;

/** The whole page. Its policy lets the browser apply one style sheet, run one script, and fetch nothing. */
public final class ProfilePage {
    private static final int FEW_OPERATORS = 6;

    private ProfilePage() {}

    public static String render(QueryMetrics query) {
        Asset style = Asset.load("profile.css");
        Asset script = Asset.load("profile.js");
        String policy = "default-src 'none'; style-src " + style.digest() + "; script-src " + script.digest()
                + "; base-uri 'none'; form-action 'none'";
        Html html =
                new Html().single("!doctype html").open("html", "lang", "en").open("head");
        html.single("meta", "charset", "utf-8");
        html.single("meta", "http-equiv", "Content-Security-Policy", "content", policy);
        html.single("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        html.leaf("title", "Sinter query profile · " + Units.time(query.totalTime()));
        html.embed("style", style).close().open("body");
        Stages stages = new Stages(query.stages());
        new Overview(html, query, stages).write();
        html.open("main");
        plan(html, query, stages);
        new StageTable(html, query, stages).write();
        new StepList(html, query.optimizerSteps()).write();
        return html.close().embed("script", script).close().close() + "\n";
    }

    private static void plan(Html html, QueryMetrics query, Stages stages) {
        String style = query.operators().size() <= FEW_OPERATORS ? "workbench low" : "workbench";
        html.open("div", "class", style).open("section", "id", "plan", "class", "panel");
        html.open("div", "class", "heading").leaf("h2", "Plan");
        OperatorMetrics root = query.root();
        if (root == null) {
            html.leaf("p", "The query stopped before it had a plan.")
                    .close()
                    .close()
                    .close();
            return;
        }
        html.leaf("p", "Rows flow upwards. Choose an operator to see its code.");
        html.open("div", "id", "zoom", "role", "group", "aria-label", "Zoom");
        html.leaf("button", "−", "id", "zoom-out", "type", "button", "aria-label", "Zoom out");
        html.leaf("button", "+", "id", "zoom-in", "type", "button", "aria-label", "Zoom in");
        html.leaf("button", "Fit", "id", "zoom-fit", "type", "button").close().close();
        List<OperatorMetrics> trees = new ArrayList<>(query.subqueries());
        trees.add(0, root);
        html.open("div", "id", "canvas");
        new PlanDrawing(html, stages, trees).write();
        html.close().close();
        new Inspector(html, query, stages).write();
        html.close();
    }
}
