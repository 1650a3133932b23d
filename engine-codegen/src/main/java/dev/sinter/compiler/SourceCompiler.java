package dev.sinter.compiler;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassLoaderIClassLoader;
import org.codehaus.janino.IClassLoader;
import org.codehaus.janino.Java;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.UnitCompiler;
import org.codehaus.janino.util.ClassFile;

/** Turns source into class files. Thread-safe. */
final class SourceCompiler {
    /**
     * Janino's models of the classes that sources name. Building them by reflection costs more than compiling a small
     * stage, so they are kept; but they are not thread-safe, so each compilation borrows a set.
     */
    private final Queue<IClassLoader> idleModels = new ConcurrentLinkedQueue<>();

    List<ClassFile> compile(String source, Cancellation cancellation) {
        IClassLoader models = idleModels.poll();
        if (models == null) {
            models = new ClassLoaderIClassLoader(SourceCompiler.class.getClassLoader());
        }
        List<ClassFile> files = new ArrayList<>();
        try {
            Parser parser = new Parser(new Scanner(null, new StringReader(source))) {
                @Override
                public Java.BlockStatement parseBlockStatement() throws CompileException, IOException {
                    cancellation.check();
                    return super.parseBlockStatement();
                }
            };
            UnitCompiler compiler = new UnitCompiler(parser.parseAbstractCompilationUnit(), models);
            compiler.setTargetVersion(8);
            compiler.compileUnit(false, false, false, file -> {
                cancellation.check();
                files.add(file);
            });
        } catch (CompileException | IOException e) {
            throw new SinterException("XX000", String.valueOf(e.getMessage()), e);
        }
        idleModels.add(models);
        return files;
    }
}
