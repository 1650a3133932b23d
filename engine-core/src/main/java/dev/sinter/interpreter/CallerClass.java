package dev.sinter.interpreter;

import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The class file of a {@link Caller}. For {@code int at(byte[] bytes, int offset, int length, long n, int[] table)} it is:
 *
 * <pre>
 * void call(Value[] values, Value[] variadic, Value result, Object[] prepared) {
 *     result.low = Owner.at(values[0].bytes, values[0].offset, values[0].length, values[1].low, (int[]) prepared[0]);
 * }
 * </pre>
 *
 * The numbers are those of the Java Virtual Machine Specification, chapters 4 and 6. Code without branches needs no stack map.
 */
final class CallerClass {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    private static final int SIPUSH = 17;
    private static final int ALOAD = 25;
    private static final int AALOAD = 50;
    private static final int I2L = 133;
    private static final int L2I = 136;
    private static final int L2D = 138;
    private static final int F2D = 141;
    private static final int D2F = 144;
    private static final int RETURN = 177;
    private static final int GETFIELD = 180;
    private static final int PUTFIELD = 181;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESPECIAL = 183;
    private static final int INVOKESTATIC = 184;
    private static final int CHECKCAST = 192;

    /** The locals that hold the parameters of {@link Caller#call}. */
    private static final int VALUES = 1;

    private static final int VARIADIC = 2;
    private static final int RESULT = 3;
    private static final int PREPARED = 4;

    private final Invocation call;
    private final Implementation method;
    private final ByteArrayOutputStream constants = new ByteArrayOutputStream();
    private final ByteArrayOutputStream code = new ByteArrayOutputStream();
    private int constantCount;
    private int parameter;

    CallerClass(Invocation call) {
        this.call = call;
        this.method = call.implementation();
    }

    byte[] toByteArray() {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        // Final, its name, its superclass, no interfaces, no fields, and two methods.
        write(
                body,
                0x30,
                entry(CLASS, text(nameOf(Caller.class) + "$" + method.method().getName())),
                type(Caller.class),
                0,
                0,
                2);
        load(0);
        instruction(INVOKESPECIAL, member(METHOD, Caller.class, "<init>", "()V"));
        endMethod(body, "<init>", "()V");
        writeCall();
        endMethod(
                body,
                "call",
                descriptor(void.class, List.of(Value[].class, Value[].class, Value.class, Object[].class)));
        write(body, 0);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        write(file, 0xCAFE, 0xBABE, 0, 61, constantCount + 1);
        file.writeBytes(constants.toByteArray());
        file.writeBytes(body.toByteArray());
        return file.toByteArray();
    }

    private void writeCall() {
        Class<?> returned = method.method().getReturnType();
        if (returned != void.class) {
            load(RESULT);
        }
        for (int i = 0; parameter < method.argumentParameters(); i++) {
            pass(i);
        }
        for (int i = 0; i < method.prepared().size(); i++) {
            element(PREPARED, i);
            unbox(method.parameters().get(parameter++));
        }
        if (method.takesHolder()) {
            load(RESULT);
        }
        String descriptor = descriptor(returned, method.parameters());
        instruction(
                INVOKESTATIC,
                member(
                        METHOD,
                        method.method().getDeclaringClass(),
                        method.method().getName(),
                        descriptor));
        if (returned != void.class) {
            boolean real = returned == float.class || returned == double.class;
            if (returned != long.class && returned != double.class) {
                code.write(real ? F2D : I2L);
            }
            instruction(PUTFIELD, member(FIELD, Value.class, real ? "real" : "low", real ? "D" : "J"));
        }
    }

    private void pass(int argument) {
        Implementation.Passing passing = method.passing(call.children(), argument);
        if (passing == Implementation.Passing.VARIADIC) {
            load(VARIADIC);
            parameter++;
            return;
        }
        if (passing == Implementation.Passing.HOLDER) {
            element(VALUES, argument);
            parameter++;
            return;
        }
        Layout layout = call.child(argument).type().layout();
        if (layout == Layout.BYTES) {
            pass(argument, "bytes", byte[].class);
            pass(argument, "offset", int.class);
            pass(argument, "length", int.class);
        } else if (layout == Layout.NESTED) {
            pass(argument, "vector", ColumnVector.class);
            pass(argument, "position", int.class);
        } else if (layout == Layout.FLOAT || layout == Layout.DOUBLE) {
            pass(argument, "real", double.class);
        } else {
            if (layout == Layout.WIDE) {
                pass(argument, "high", long.class);
            }
            pass(argument, "low", long.class);
        }
    }

    private void pass(int argument, String field, Class<?> held) {
        element(VALUES, argument);
        instruction(GETFIELD, member(FIELD, Value.class, field, held.descriptorString()));
        Class<?> wanted = method.parameters().get(parameter++);
        if (wanted != held && !wanted.isPrimitive()) {
            instruction(CHECKCAST, type(wanted));
        } else if (wanted != held) {
            code.write(held == double.class ? D2F : wanted == double.class ? L2D : L2I);
        }
    }

    private void unbox(Class<?> wanted) {
        Class<?> box = !wanted.isPrimitive()
                ? wanted
                : wanted == boolean.class ? Boolean.class : wanted == char.class ? Character.class : Number.class;
        instruction(CHECKCAST, type(box));
        if (wanted.isPrimitive()) {
            instruction(INVOKEVIRTUAL, member(METHOD, box, wanted.getName() + "Value", descriptor(wanted, List.of())));
        }
    }

    private void element(int array, int index) {
        load(array);
        instruction(SIPUSH, index);
        code.write(AALOAD);
    }

    private void load(int local) {
        code.write(ALOAD);
        code.write(local);
    }

    private void instruction(int opcode, int operand) {
        code.write(opcode);
        write(code, operand);
    }

    private void endMethod(ByteArrayOutputStream out, String name, String descriptor) {
        code.write(RETURN);
        // Its flags and names, and one attribute: the code, after its length and the sizes of the stack and the locals.
        write(out, 0, text(name), text(descriptor), 1, text("Code"), 0, code.size() + 12);
        write(out, 2 * method.parameters().size() + 4, PREPARED + 1, 0, code.size());
        out.writeBytes(code.toByteArray());
        write(out, 0, 0);
        code.reset();
    }

    private int member(int tag, Class<?> owner, String name, String descriptor) {
        return entry(tag, type(owner), entry(NAME_AND_TYPE, text(name), text(descriptor)));
    }

    private int type(Class<?> type) {
        return entry(CLASS, text(nameOf(type)));
    }

    private int text(String ascii) {
        int index = entry(UTF8, ascii.length());
        constants.writeBytes(ascii.getBytes(StandardCharsets.US_ASCII));
        return index;
    }

    private int entry(int tag, int... shorts) {
        constants.write(tag);
        write(constants, shorts);
        return ++constantCount;
    }

    private static void write(ByteArrayOutputStream out, int... shorts) {
        for (int value : shorts) {
            out.write(value >> 8);
            out.write(value);
        }
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    private static String descriptor(Class<?> returned, List<Class<?>> parameters) {
        return MethodType.methodType(returned, parameters).toMethodDescriptorString();
    }
}
