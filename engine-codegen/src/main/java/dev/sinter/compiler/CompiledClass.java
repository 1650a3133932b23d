package dev.sinter.compiler;

import dev.sinter.SinterException;
import dev.sinter.runtime.BufferedRowIterator;
import java.lang.reflect.Constructor;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;
import org.codehaus.janino.util.ClassFile;

/** A generated class. It has a class loader of its own, so it unloads once nothing refers to it. */
public final class CompiledClass {
    private final Constructor<? extends BufferedRowIterator> constructor;
    private final int largestMethod;

    CompiledClass(String source, String className) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(CompiledClass.class.getClassLoader());
        compiler.setTargetVersion(8);
        try {
            compiler.cook(source);
            constructor = Class.forName(className, true, compiler.getClassLoader())
                    .asSubclass(BufferedRowIterator.class)
                    .getConstructor();
        } catch (CompileException | ReflectiveOperationException e) {
            throw new SinterException("XX000", String.valueOf(e.getMessage()), e);
        }
        int largest = 0;
        for (ClassFile file : compiler.getClassFiles()) {
            for (ClassFile.MethodInfo method : file.methodInfos) {
                for (ClassFile.AttributeInfo attribute : method.getAttributes()) {
                    if (attribute instanceof ClassFile.CodeAttribute code) {
                        largest = Math.max(largest, code.code.length);
                    }
                }
            }
        }
        largestMethod = largest;
    }

    /** The size in bytes of the largest method's bytecode. */
    public int largestMethod() {
        return largestMethod;
    }

    public BufferedRowIterator newInstance() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
    }
}
