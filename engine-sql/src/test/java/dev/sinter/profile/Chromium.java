package dev.sinter.profile;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The Chromium on the PATH, without a window. */
final class Chromium implements AutoCloseable {
    private static final Pattern REQUEST = Pattern.compile("\"request\":\\{.*?\"url\":\"([^\"]*)\"");

    private final ChromeDriverService service;
    final RemoteWebDriver driver;

    Chromium(boolean runsScripts) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(find("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1400,1000");
        if ("root".equals(System.getProperty("user.name"))) {
            // Chromium does not start as root with its sandbox.
            options.addArguments("--no-sandbox");
        }
        if (!runsScripts) {
            options.setExperimentalOption("prefs", Map.of("profile.managed_default_content_settings.javascript", 2));
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability("goog:loggingPrefs", logs);
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(find("chromedriver"))
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    private static File find(String program) {
        for (String folder : System.getenv("PATH").split(File.pathSeparator, 0)) {
            File file = new File(folder, program);
            if (file.isFile() && file.canExecute()) {
                return file;
            }
        }
        throw new AssertionError(program + " is not on the PATH");
    }

    /** Opens a file, with the logs empty. */
    void open(Path file) {
        driver.get("about:blank");
        console();
        requests();
        driver.get(file.toUri().toString());
    }

    List<String> console() {
        return log(LogType.BROWSER).toList();
    }

    /** The addresses that the page has asked for. */
    List<String> requests() {
        return log(LogType.PERFORMANCE)
                .filter(event -> event.contains("\"Network.requestWillBeSent\""))
                .flatMap(event -> REQUEST.matcher(event).results().map(request -> request.group(1)))
                .toList();
    }

    private Stream<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage);
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }
}
