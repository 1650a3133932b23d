package dev.sinter.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.metrics.QueryMetrics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProfilePageTest {
    private final String page = ProfilePage.render(SampleMetrics.withText("plain"));

    /** The tags and the names of their attributes, but for those that colour Java. */
    private static List<String> skeleton(String page) {
        return Pattern.compile("<[^>]*>")
                .matcher(page)
                .results()
                .map(MatchResult::group)
                .filter(tag -> !tag.startsWith("<i ") && !tag.equals("</i>"))
                .map(tag -> tag.replaceAll("=\"[^\"]*\"", ""))
                .toList();
    }

    private double thickness(int operator) {
        Matcher edge = Pattern.compile("stroke-width=\"([\\d.]+)\" data-from=\"" + operator + "\"")
                .matcher(page);
        assertThat(edge.find()).isTrue();
        return Double.parseDouble(edge.group(1));
    }

    @Test
    void noTextChangesTheMarkup() {
        String hostile = ProfilePage.render(SampleMetrics.withText(SampleMetrics.MARKUP));
        assertThat(skeleton(hostile)).isEqualTo(skeleton(page));
        assertThat(hostile).contains("&lt;img src=x", "&amp;amp;$1").doesNotContain("<img");
    }

    @Test
    void spellsOutWhatWouldHideOrReorderText() {
        String text = "a" + (char) 0 + (char) 0x202E + (char) 0xD800 + "é😀";
        assertThat(new Html().text(text)).hasToString("a\\u0000\\u202e\\ud800é😀");
    }

    @Test
    void refersOnlyToItsOwnParts() {
        assertThat(page).contains("default-src 'none'").doesNotContain("unsafe-", "://", " src=", "url(", " style=");
        List<String> targets = Pattern.compile("href=\"([^\"]*)\"")
                .matcher(page)
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(targets).contains("#operator-3", "#line-1-2", "#stage-3");
        assertThat(targets)
                .allSatisfy(target -> assertThat(page).containsOnlyOnce(" id=\"" + target.substring(1) + "\""));
    }

    @Test
    void moreRowsMakeAThickerEdge() {
        assertThat(thickness(3)).isEqualTo(thickness(2)).isGreaterThan(thickness(1));
        assertThat(thickness(1)).isGreaterThan(thickness(0));
    }

    @Test
    void saysHowEachStageRanAndWhatStandsOut() {
        assertThat(page)
                .contains(
                        "The query failed.",
                        "This stage fell back to the interpreter</b>: plain",
                        "This stage was interpreted</b>: plain",
                        "class=\"box heat-4\" data-stage=\"2\"",
                        "9 ms · 90%",
                        "spilled 3 MiB",
                        "40× too low",
                        "83× too high",
                        "Subquery 1");
    }

    @Test
    void marksTheWordsThatARuleChanged() {
        assertThat(page).contains("<mark>Old</mark> plain</span></del>", "<mark>New</mark> plain</span></ins>");
    }

    @Test
    void drawsAQueryThatNeverHadAPlan() {
        QueryMetrics stopped = new QueryMetrics(
                1, "", QueryMetrics.Outcome.CANCELLED, null, Map.of(), 0, 0, null, List.of(), List.of(), List.of());
        assertThat(ProfilePage.render(stopped))
                .contains("was cancelled", "before it had a plan")
                .doesNotContain("NaN");
    }

    @Test
    void coloursALongLiteral() {
        assertThat(ProfilePage.render(SampleMetrics.withText("\"" + "x\\\\".repeat(20_000) + "\"")))
                .contains("<i class=\"text\">&quot;x");
    }

    @Test
    void roundsToThreeDigits() {
        assertThat(Units.time(Duration.ofNanos(999_600))).isEqualTo("1 ms");
        assertThat(Units.time(Duration.ofMillis(12_345))).isEqualTo("12.3 s");
        assertThat(Units.bytes(1536)).isEqualTo("1.5 KiB");
        assertThat(Units.roughly(100)).isEqualTo("100");
        assertThat(Units.roughly(6_001_215)).isEqualTo("6M");
    }
}
