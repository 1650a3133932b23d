import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import java.util.List;
import java.util.ServiceLoader;
import org.antlr.v4.runtime.CharStreams;
import org.codehaus.commons.compiler.CompilerFactoryFactory;
import org.codehaus.commons.compiler.IExpressionEvaluator;

/** Runs the example between two uses of the application's own libraries, and prints nothing of its own. */
public class Neighbours {
    public static void main(String[] arguments) throws Exception {
        useLibraries();
        orders.Main.main(arguments);
        orders.Archive.main(arguments);
        useLibraries();
    }

    /** Janino and Jackson are found through their properties and service files, which Sinter's must not hide. */
    @SuppressWarnings("deprecation")
    private static void useLibraries() throws Exception {
        IExpressionEvaluator evaluator = CompilerFactoryFactory.getDefaultCompilerFactory().newExpressionEvaluator();
        evaluator.cook("6 * 7");
        expect(42, evaluator.evaluate(new Object[0]));
        JsonFactory factory = ServiceLoader.load(JsonFactory.class).iterator().next();
        expect("[1,2]", new ObjectMapper(factory).writeValueAsString(List.of(1, 2)));
        expect(4, CharStreams.fromString("text").size());
        expect("a-b", Joiner.on('-').join("a", "b"));
    }

    private static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("Expected " + expected + " but got " + actual);
        }
    }
}
