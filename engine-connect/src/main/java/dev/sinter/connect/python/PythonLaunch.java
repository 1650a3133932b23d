package dev.sinter.connect.python;

import dev.sinter.SinterException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a process starts. Sessions that agree in it can use one process after each other.
 *
 * @param executable the interpreter, or null for the one on the PATH
 * @param variables what the client adds to the server's environment
 */
record PythonLaunch(@Nullable String executable, Map<String, String> variables) {
    private static final String VARIABLE_KEY = "spark.executorEnv.";
    private static final List<String> MODULES =
            List.of("channel", "supervisor", "worker", "kinds", "objects", "frames");

    /** Reads the modules from standard input, and makes them importable, so that nothing need be written to disk. */
    private static final String BOOTSTRAP = String.join(
            "; ",
            "import sys, importlib.util as u",
            "r = sys.stdin.buffer.raw",
            "n = int(r.readline())",
            "b = bytearray()",
            "[b.extend(r.read(n - len(b))) for _ in range(n) if len(b) < n]",
            "t = b.decode().split(chr(0))",
            "s = dict(zip(t[::2], t[1::2]))",
            "F = type('F', (), dict(find_spec=lambda f, m, *a: u.spec_from_loader(m, f) if m in s else None,"
                    + " create_module=lambda f, p: None,"
                    + " exec_module=lambda f, m: exec(compile(s[m.__name__], '<%s>' % m.__name__, 'exec'), vars(m))))",
            "sys.meta_path.insert(0, F())",
            "__import__('_sinter_supervisor').main()");

    /** {@code chosen} is the interpreter that the server was built with, which no client can change. */
    static PythonLaunch of(@Nullable String chosen, Map<String, String> settings) {
        Map<String, String> variables = new TreeMap<>();
        settings.forEach((key, value) -> {
            if (key.regionMatches(true, 0, VARIABLE_KEY, 0, VARIABLE_KEY.length())) {
                if (key.contains("=") || (key + value).contains("\0")) {
                    throw new SinterException("22023", key + " cannot be a variable of the environment");
                }
                variables.put(key.substring(VARIABLE_KEY.length()), value);
            }
        });
        String executable = chosen != null ? chosen : settings.get("spark.pyspark.python");
        if (executable == null) {
            executable = System.getenv("PYSPARK_PYTHON");
        }
        return new PythonLaunch(executable == null || executable.isBlank() ? null : executable, variables);
    }

    String describe() {
        return executable != null ? executable : "the Python on the server's PATH";
    }

    Process start() {
        IOException failure = null;
        for (String candidate : executable != null ? List.of(executable) : List.of("python3", "python")) {
            ProcessBuilder builder =
                    new ProcessBuilder(candidate, "-c", BOOTSTRAP).redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().keySet().removeAll(List.of("SPARK_REMOTE", "SPARK_CONNECT_AUTHENTICATE_TOKEN"));
            // The workers are what runs side by side, and a hash must not depend on which of them computes it.
            builder.environment().putIfAbsent("OMP_NUM_THREADS", "1");
            builder.environment().putIfAbsent("PYTHONHASHSEED", "0");
            // PYTHONPATH comes later, so that no sitecustomize.py of the client's runs here.
            variables.forEach((name, value) -> {
                if (!name.equals("PYTHONPATH")) {
                    builder.environment().put(name, value);
                }
            });
            try {
                return builder.start();
            } catch (IOException e) {
                failure = e;
            }
        }
        throw new SinterException(
                "39000",
                "Python functions need an interpreter, but the server cannot start "
                        + (executable != null ? executable : "python3 or python")
                        + "; name one in the server's environment as PYSPARK_PYTHON",
                failure);
    }

    /** What {@link #BOOTSTRAP} reads. */
    static byte[] program() throws IOException {
        List<String> parts = new ArrayList<>();
        for (String module : MODULES) {
            try (InputStream source = PythonLaunch.class.getResourceAsStream(module + ".py")) {
                parts.add("_sinter_" + module);
                parts.add(new String(Objects.requireNonNull(source).readAllBytes(), StandardCharsets.UTF_8));
            }
        }
        String text = String.join("\0", parts);
        return (text.getBytes(StandardCharsets.UTF_8).length + "\n" + text).getBytes(StandardCharsets.UTF_8);
    }

    PythonOptions options() {
        PythonOptions options = new PythonOptions();
        for (String path : variables.getOrDefault("PYTHONPATH", "").split(File.pathSeparator, -1)) {
            if (!path.isEmpty()) {
                options.add("path", path);
            }
        }
        return options;
    }
}
