package dev.sinter.compiler;

import dev.sinter.SinterException;
import dev.sinter.runtime.BufferedRowIterator;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.commons.compiler.util.reflect.ByteArrayClassLoader;
import org.codehaus.janino.util.ClassFile;

/** A generated class. It has a class loader of its own, so it unloads once nothing refers to it. */
public final class CompiledClass {
    private final Constructor<? extends BufferedRowIterator> constructor;
    private final int largestMethod;
    private final int[] loopCalls = new int[8];

    CompiledClass(List<ClassFile> files, String className) {
        Map<String, byte[]> bytecodes = new HashMap<>();
        for (ClassFile file : files) {
            bytecodes.put(file.getThisClassName(), file.toByteArray());
        }
        ClassLoader loader = new ByteArrayClassLoader(bytecodes, CompiledClass.class.getClassLoader());
        Module engine = CompiledClass.class.getModule();
        if (engine.isNamed()) {
            // Generated code calls packages that applications do not see.
            for (String name : engine.getPackages()) {
                engine.addExports(name, loader.getUnnamedModule());
            }
        }
        try {
            constructor = Class.forName(className, true, loader)
                    .asSubclass(BufferedRowIterator.class)
                    .getConstructor();
        } catch (ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
        int largest = 0;
        for (ClassFile file : files) {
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

    /** How often each loop of the class has run, which its instances count. */
    public int[] loopCalls() {
        return loopCalls;
    }

    public BufferedRowIterator newInstance() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
    }
}
