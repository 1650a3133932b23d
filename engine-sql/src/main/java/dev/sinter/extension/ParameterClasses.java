package dev.sinter.extension;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a lambda or a method declares for its parameters, so that arguments can be cast to them. */
public final class ParameterClasses {
    private ParameterClasses() {}

    /** {@code Object} stands for a class that cannot be found out. */
    public static List<Class<?>> of(Object code, String methodName, int count) {
        List<Class<?>> found = code.getClass().isHidden() ? ofLambda(code) : ofMethod(code, methodName, count);
        return found != null && found.size() == count ? found : Collections.nCopies(count, Object.class);
    }

    private static @Nullable List<Class<?>> ofMethod(Object code, String name, int count) {
        List<Class<?>> found = null;
        for (Method method : code.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == count && !method.isBridge()) {
                if (found != null) {
                    return null;
                }
                found = List.of(method.getParameterTypes());
            }
        }
        return found;
    }

    private static @Nullable List<Class<?>> ofLambda(Object lambda) {
        if (!(lambda instanceof Serializable)) {
            return null;
        }
        try {
            String signature = signatureOf(lambda);
            return signature == null
                    ? null
                    : MethodType.fromMethodDescriptorString(
                                    signature, lambda.getClass().getClassLoader())
                            .parameterList();
        } catch (IOException | ReflectiveOperationException | TypeNotPresentException unknown) {
            return null;
        }
    }

    /**
     * A lambda tells its signature only to serialization. A stream needs no access to the lambda's module, but the JDK
     * then caches the class and so keeps its loader alive, which makes that the second choice.
     */
    private static @Nullable String signatureOf(Object lambda) throws IOException, ReflectiveOperationException {
        Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
        if (describe.trySetAccessible()) {
            return describe.invoke(lambda) instanceof SerializedLambda form ? form.getInstantiatedMethodType() : null;
        }
        try (SignatureStream stream = new SignatureStream()) {
            stream.writeObject(lambda);
            return stream.signature;
        }
    }

    /** Drops the first object, and with it all that the lambda has captured. */
    private static final class SignatureStream extends ObjectOutputStream {
        private @Nullable String signature;

        SignatureStream() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (object instanceof SerializedLambda lambda) {
                signature = lambda.getInstantiatedMethodType();
            }
            return null;
        }
    }
}
