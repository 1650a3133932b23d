package dev.sinter.profile;

import dev.sinter.metrics.QueryMetrics;

/** The whole page. */
public final class ProfilePage {
    private ProfilePage() {}

    public static String render(QueryMetrics query) {
        Html html = new Html().single("!doctype html").open("html", "lang", "en");
        html.single("meta", "charset", "utf-8").leaf("title", "Sinter query profile");
        return html.leaf("pre", query.text()).close().toString();
    }
}
