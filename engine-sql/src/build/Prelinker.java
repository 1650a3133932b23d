import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A step of the build, which rewrites the jar that it is given. It makes the classes of Sinter's lambdas, and the
 * {@code equals} and {@code hashCode} of its records, which the JVM would otherwise generate while a first query waits.
 * Each {@code invokedynamic} becomes a static call of the same signature, so nothing else in its method changes. It also
 * spares the parser the loading of classes that a statement does not use.
 */
public final class Prelinker implements Opcodes {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final int HIDDEN = ACC_STATIC | ACC_SYNTHETIC;
    private static final String PARSER = "dev/sinter/parser/grammar/SinterParser";
    private static final String CONTEXT = "dev/sinter/shaded/org/antlr/v4/runtime/ParserRuleContext";

    /** Sinter's own classes by their names, with those that are made here. */
    private final Map<String, ClassNode> classes = new LinkedHashMap<>();

    public static void main(String[] arguments) throws IOException {
        new Prelinker().rewrite(Path.of(arguments[0]));
    }

    private void rewrite(Path jar) throws IOException {
        Path rewritten = Path.of(jar + ".linked");
        try (ZipFile in = new ZipFile(jar.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(rewritten))) {
            for (ZipEntry entry : Collections.list(in.entries())) {
                String name = entry.getName();
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                if (name.startsWith("dev/sinter/")
                        && !name.startsWith("dev/sinter/shaded/")
                        && name.endsWith(".class")) {
                    ClassNode type = new ClassNode();
                    new ClassReader(bytes).accept(type, 0);
                    classes.put(type.name, type);
                } else {
                    out.putNextEntry(new ZipEntry(name));
                    out.write(bytes);
                }
            }
            List.copyOf(classes.values()).forEach(this::link);
            classes.get(PARSER).methods.forEach(Prelinker::castContexts);
            for (ClassNode type : classes.values()) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                out.putNextEntry(new ZipEntry(type.name + ".class"));
                out.write(writer.toByteArray());
            }
        }
        Files.move(rewritten, jar, StandardCopyOption.REPLACE_EXISTING);
    }

    private void link(ClassNode host) {
        int lambdas = 0;
        for (MethodNode method : List.copyOf(host.methods)) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof InvokeDynamicInsnNode site)) {
                    continue;
                }
                if (site.bsm.getName().equals("metafactory")) {
                    String name = host.name + "$$Lambda" + ++lambdas;
                    addLambda(name, host, site);
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, "of", site.desc));
                } else if (site.bsm.getOwner().endsWith("/ObjectMethods") && !site.name.equals("toString")) {
                    String name = site.name + "$fields";
                    addRecordMethod(name, host, site);
                    method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, host.name, name, site.desc));
                }
            }
        }
    }

    /**
     * The verifier loads a class to see that it extends another, but trusts a cast. Without these, the parser's first use
     * loads a class for each of the grammar's rules. A rule's method keeps its context in the first local variable.
     */
    private static void castContexts(MethodNode method) {
        String returned = Type.getReturnType(method.desc).getInternalName();
        if (!returned.startsWith(PARSER + "$")) {
            return;
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (loads(instruction, 1) && loads(instruction.getPrevious(), 0)) {
                // It is an argument of enterRule or enterOuterAlt.
                method.instructions.insert(instruction, new TypeInsnNode(CHECKCAST, CONTEXT));
            } else if (instruction.getOpcode() == ASTORE && ((VarInsnNode) instruction).var == 1) {
                method.instructions.insertBefore(instruction, new TypeInsnNode(CHECKCAST, returned));
            }
        }
    }

    private static boolean loads(AbstractInsnNode instruction, int variable) {
        return instruction instanceof VarInsnNode load && load.getOpcode() == ALOAD && load.var == variable;
    }

    /** The class joins its host's nest, since a lambda's body is a private method. */
    private void addLambda(String name, ClassNode host, InvokeDynamicInsnNode site) {
        Type self = Type.getObjectType(name);
        Type implemented = Type.getReturnType(site.desc);
        ClassNode lambda = new ClassNode();
        lambda.visit(
                host.version,
                ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
                name,
                null,
                OBJECT.getInternalName(),
                new String[] {implemented.getInternalName()});
        ClassNode nest = host.nestHostClass == null ? host : classes.get(host.nestHostClass);
        lambda.visitNestHost(nest.name);
        nest.visitNestMember(name);
        classes.put(name, lambda);

        Type[] captured = Type.getArgumentTypes(site.desc);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, lambda);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();

        GeneratorAdapter factory = new GeneratorAdapter(HIDDEN, new Method("of", site.desc), null, null, lambda);
        code = captured.length > 0
                ? factory
                : new GeneratorAdapter(ACC_STATIC, Method.getMethod("void <clinit>()"), null, null, lambda);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (captured.length == 0) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL | HIDDEN, "ONLY", implemented.getDescriptor(), null, null);
            code.putStatic(self, "ONLY", implemented);
            code.returnValue();
            factory.getStatic(self, "ONLY", implemented);
        }
        factory.returnValue();
        addForwarding(lambda, site);
    }

    /** Adds the interface's method, which passes the captured values and its own arguments to the target. */
    private static void addForwarding(ClassNode lambda, InvokeDynamicInsnNode site) {
        Type erased = (Type) site.bsmArgs[0];
        Handle target = (Handle) site.bsmArgs[1];
        Type[] given = ((Type) site.bsmArgs[2]).getArgumentTypes();
        Type[] captured = Type.getArgumentTypes(site.desc);
        Type owner = Type.getObjectType(target.getOwner());
        boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
        boolean isStatic = target.getTag() == H_INVOKESTATIC;
        List<Type> wanted = new ArrayList<>(constructs || isStatic ? List.of() : List.of(owner));
        wanted.addAll(Arrays.asList(Type.getArgumentTypes(target.getDesc())));

        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, lambda);
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(Type.getObjectType(lambda.name), "captured" + i, captured[i]);
        }
        for (int i = 0; i < given.length; i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], given[i]);
            convert(code, given[i], wanted.get(captured.length + i));
        }
        int call = constructs
                ? INVOKESPECIAL
                : isStatic ? INVOKESTATIC : target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        code.visitMethodInsn(call, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    /** The site's arguments are the record's class, the names of its fields, and then a handle for each field. */
    private static void addRecordMethod(String name, ClassNode record, InvokeDynamicInsnNode site) {
        Type self = Type.getObjectType(record.name);
        List<Handle> fields =
                Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PRIVATE | HIDDEN, new Method(name, site.desc), null, null, record);
        if (site.name.equals("equals")) {
            compareFields(code, self, fields);
        } else {
            hashFields(code, self, fields);
        }
        code.returnValue();
    }

    private static void hashFields(GeneratorAdapter code, Type record, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadArg(0);
            code.getField(record, field.getName(), type);
            code.invokeStatic(methodsOf(type), new Method("hashCode", Type.INT_TYPE, new Type[] {erase(type)}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
    }

    private static void compareFields(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label different = code.newLabel();
        code.loadArg(1);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            for (int side = 0; side < 2; side++) {
                code.loadArg(side);
                code.checkCast(record);
                code.getField(record, field.getName(), type);
            }
            Type[] both = {erase(type), erase(type)};
            if (isPrimitive(type)) {
                code.invokeStatic(methodsOf(type), new Method("compare", Type.INT_TYPE, both));
                code.ifZCmp(GeneratorAdapter.NE, different);
            } else {
                code.invokeStatic(methodsOf(type), new Method("equals", Type.BOOLEAN_TYPE, both));
                code.ifZCmp(GeneratorAdapter.EQ, different);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(different);
        code.visitFrame(F_NEW, 2, new Object[] {record.getInternalName(), OBJECT.getInternalName()}, 0, new Object[0]);
        code.push(false);
    }

    /** The class whose static methods hash and compare values of a type. */
    private static Type methodsOf(Type type) {
        String name = type.getClassName();
        return Type.getObjectType(
                switch (type.getSort()) {
                    case Type.OBJECT, Type.ARRAY -> "java/util/Objects";
                    case Type.INT -> "java/lang/Integer";
                    case Type.CHAR -> "java/lang/Character";
                    default -> "java/lang/" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
                });
    }

    private static Type erase(Type type) {
        return isPrimitive(type) ? type : OBJECT;
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }
}
