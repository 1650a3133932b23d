package dev.sinter.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.metrics.StageMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;

@EnabledIfEnvironmentVariable(
        named = "SINTER_CHROMIUM",
        matches = ".+",
        disabledReason = "Needs Chromium: run Maven through .ci/with-chromium")
@Timeout(120)
class ProfileBrowserTest {
    private static final String QUERY = """
            SELECT a.id % 10 AS k, sum(b.id) AS total
            FROM range(400000) a JOIN range(50000) b ON a.id DIV 8 = b.id
            WHERE a.id % (3 + 4) = 1 GROUP BY k ORDER BY k""";

    private static Chromium browser;

    private final Session session =
            Session.builder().config("codegen", "strict").build();
    private Path page;

    @BeforeAll
    static void start() throws IOException {
        browser = new Chromium(true);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void name(@TempDir Path folder) {
        page = folder.resolve("page.html");
        browser.driver.manage().window().setSize(new Dimension(1400, 1000));
    }

    @AfterEach
    void close() {
        session.close();
    }

    private static WebElement find(String selector) {
        return browser.driver.findElement(By.cssSelector(selector));
    }

    private static List<WebElement> findAll(String selector) {
        return browser.driver.findElements(By.cssSelector(selector));
    }

    private static String card(OperatorMetrics operator) {
        return ".card[data-operator='" + operator.id() + "']";
    }

    private static OperatorMetrics operator(QueryMetrics metrics, String name) {
        return metrics.operators().stream()
                .filter(operator -> operator.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The number and text of each line that is on view with a colour behind it. */
    private static Object highlighted() {
        return browser.driver.executeScript("""
                return [...document.querySelectorAll('.java li')]
                    .filter(line => line.checkVisibility() && getComputedStyle(line).backgroundColor !== 'rgba(0, 0, 0, 0)')
                    .map(line => [...line.parentElement.children].indexOf(line) + 1 + ':' + line.textContent)""");
    }

    private static List<String> linesOf(OperatorMetrics operator, QueryMetrics metrics) {
        StageMetrics stage = new Stages(metrics.stages()).of(operator);
        List<String> source = stage == null ? List.of() : stage.source().lines().toList();
        return operator.sourceLines().stream()
                .flatMap(range ->
                        IntStream.rangeClosed(range.first(), range.last()).boxed())
                .map(line -> line + ":" + source.get(line - 1))
                .toList();
    }

    private void assertQuiet() {
        assertThat(browser.console()).isEmpty();
        assertThat(browser.requests()).containsExactly(page.toUri().toString());
    }

    @Test
    void choosingAnOperatorHighlightsItsLines() throws IOException {
        QueryMetrics metrics = session.sql(QUERY).profile(page);
        browser.open(page);
        for (OperatorMetrics operator : metrics.operators()) {
            find(card(operator)).click();
            assertThat(highlighted()).as(operator.description()).isEqualTo(linesOf(operator, metrics));
            assertThat(find(".operator.chosen h3").getText()).isEqualTo(operator.name());
        }
        find(card(operator(metrics, "Filter"))).click();
        assertThat(highlighted().toString()).contains("remainder");
        Files.write(Path.of("target/profile.png"), browser.driver.getScreenshotAs(OutputType.BYTES));
        assertQuiet();
    }

    @Test
    void theKeyboardAndTheCodeChooseToo() {
        QueryMetrics metrics = session.sql(QUERY).profile(page);
        OperatorMetrics filter = operator(metrics, "Filter");
        browser.open(page);
        find(card(filter)).sendKeys(Keys.ENTER);
        assertThat(find(".card.chosen")).isEqualTo(find(card(filter)));
        find(card(filter)).sendKeys(Keys.ARROW_DOWN);
        assertThat(find(".card.chosen")).isEqualTo(find(card(filter.children().get(0))));
        find("li[data-operators='" + filter.id() + "']").click();
        assertThat(find(".card.chosen")).isEqualTo(find(card(filter)));
        find(".step summary").sendKeys(Keys.ENTER);
        assertThat(find(".step .difference").isDisplayed()).isFalse();
        find("#open-all").sendKeys(Keys.ENTER);
        assertThat(findAll(".step[open]")).isNotEmpty().hasSameSizeAs(metrics.optimizerSteps());
        assertQuiet();
    }

    @Test
    void textStaysText() {
        String sql = "SELECT concat(id, '%s') AS `%s` FROM range(5)"
                .formatted(SampleMetrics.MARKUP.replace("'", "\\'"), SampleMetrics.MARKUP);
        for (QueryMetrics metrics :
                List.of(session.sql(sql).explainAnalyze(), SampleMetrics.withText(SampleMetrics.MARKUP))) {
            session.writeProfile(metrics, page);
            browser.open(page);
            findAll(".card").forEach(WebElement::click);
            assertThat(browser.driver.getTitle()).startsWith("Sinter");
            assertThat(findAll("script")).hasSize(1);
            assertThat(findAll("img")).isEmpty();
            assertThat(find("#statement").getDomProperty("textContent")).isEqualTo(metrics.text());
            assertQuiet();
        }
    }

    @Test
    void thePolicyStopsAnyOtherScript() throws IOException {
        session.range(3).profile(page);
        Files.writeString(
                page, Files.readString(page).replace("</main>", "</main><script>document.title='ran'</script>"));
        browser.open(page);
        assertThat(browser.driver.getTitle()).startsWith("Sinter");
        assertThat(browser.console()).singleElement().asString().contains("Content Security Policy");
    }

    @Test
    void aLargePlanFitsANarrowWindow() {
        String sql = IntStream.range(0, 40)
                .mapToObj(i -> "SELECT max(id) FROM range(100) WHERE id % " + (i + 2) + " = 0")
                .collect(Collectors.joining(" UNION ALL "));
        QueryMetrics metrics = session.sql(sql).profile(page);
        browser.driver.manage().window().setSize(new Dimension(500, 800));
        browser.open(page);
        assertThat(findAll(".card")).hasSameSizeAs(metrics.operators()).hasSizeGreaterThan(100);
        assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        find("#zoom-fit").click();
        assertThat(find("#drawing").getRect().getWidth())
                .isLessThan(find("#canvas").getRect().getWidth());
        assertQuiet();
    }

    @Test
    void linksLeadToTheLinesWithoutScript() throws IOException {
        QueryMetrics metrics = session.sql(QUERY).profile(page);
        OperatorMetrics filter = operator(metrics, "Filter");
        try (Chromium plain = new Chromium(false)) {
            plain.open(page);
            assertThat(plain.driver.findElements(By.cssSelector(".scripted"))).isEmpty();
            assertThat(plain.driver.findElements(By.cssSelector(".operator, .java")))
                    .allMatch(WebElement::isDisplayed);
            plain.driver.findElement(By.cssSelector(card(filter))).click();
            plain.driver.findElement(By.cssSelector(":target .ranges a")).click();
            String line = plain.driver.findElement(By.cssSelector(":target")).getDomProperty("textContent");
            assertThat(linesOf(filter, metrics).get(0)).endsWith(":" + line);
        }
    }
}
