package assay;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A compiled program, and the instance that its last constructor made. */
final class Program extends ClassLoader {
    private final Map<String, Object> classes;
    private final List<Object> entries;
    private final List<Object> fieldNames;
    private final Executable[] targets;
    private Object instance;

    Program(Map<String, Object> message) {
        super(Program.class.getClassLoader());
        classes = Json.object(message.get("classes"));
        entries = Json.list(message.get("entries"));
        fieldNames = Json.list(message.get("fields"));
        targets = new Executable[entries.size()];
    }

    /** Gives the fields of the reply. */
    String answer(Map<String, Object> request) throws ReflectiveOperationException {
        Decoder decoder = new Decoder(Json.list(request.get("nodes")), this);
        Encoder encoder = new Encoder(fieldNames, decoder.given);
        List<String> results = new ArrayList<>();
        Object[] args = {};
        boolean observes = request.containsKey("observes");
        String given = "[]";
        long nanos = 0;
        for (Object call : Json.list(request.get("calls"))) {
            int index = ((Number) Json.list(call).get(0)).intValue();
            Map<String, Object> entry = Json.object(entries.get(index));
            List<Object> wireArgs = Json.list(Json.list(call).get(1));
            args = new Object[0];
            if (Boolean.TRUE.equals(entry.get("adopts"))) {
                instance = decoder.decode(wireArgs.get(0), loadClass((String) entry.get("owner")));
                results.add("null");
                continue;
            }
            if (entry.containsKey("isProperty")) {
                Class<?> holder = entry.get("kind").equals("method") ? instance.getClass() : loadClass((String) entry.get("owner"));
                results.add(encoder.encode(property(holder, (String) entry.get("name"))));
                continue;
            }
            Executable target = targetAt(index);
            Type[] types = target.getGenericParameterTypes();
            args = new Object[types.length];
            for (int i = 0; i < args.length; i++) {
                boolean isOmitted = i >= wireArgs.size() || (wireArgs.get(i) instanceof Map && Json.object(wireArgs.get(i)).containsKey("$omitted"));
                args[i] = isOmitted ? Kotlin.OMITTED : decoder.decode(wireArgs.get(i), types[i]);
            }
            if (observes) given = written(args, encoder);
            long began = System.nanoTime();
            Object result = invoke(target, args);
            nanos += System.nanoTime() - began;
            if (entry.containsKey("chains") && result != null) instance = result;
            results.add(encoder.encode(entry.containsKey("chains") ? null : result));
        }
        String effects = observes ? "\"given\":" + given + ",\"arguments\":" + written(args, encoder) + "," : "";
        Number watch = (Number) request.get("watch");
        String watched = encoder.encode(watch == null ? null : args[watch.intValue()]);
        return effects + "\"results\":[" + String.join(",", results) + "],\"watched\":" + watched
                + ",\"nodes\":[" + String.join(",", encoder.nodes) + "],\"ms\":" + nanos + "e-6";
    }

    private static String written(Object[] args, Encoder encoder) throws ReflectiveOperationException {
        List<String> wires = new ArrayList<>();
        for (Object arg : args) wires.add(encoder.encode(arg == Kotlin.OMITTED || arg != null && Proxy.isProxyClass(arg.getClass()) ? null : arg));
        return wires.toString();
    }

    void runMain(String[] args) throws ReflectiveOperationException {
        List<String> names = new ArrayList<>(classes.keySet());
        // The classes of neighbouring files come after the program's own, and the sort leaves them there.
        names.sort(Comparator.comparing(name -> !name.equals("Main") && !name.endsWith("SolutionKt")));
        for (String name : names) {
            Class<?> type = loadClass(name);
            Method[] methods = type.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(method -> -method.getParameterCount()));
            for (Method method : methods) {
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                // From Java 25, a method of an instance may be the entry point.
                if (!method.getName().equals("main") || !(isStatic || Runtime.version().feature() >= 25)) continue;
                if (method.getParameterCount() > 0 && !Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) continue;
                method.setAccessible(true);
                method.invoke(isStatic ? null : newInstanceOf(type), method.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
                return;
            }
        }
        throw new NoSuchMethodException("The program has no static main method.");
    }

    private static Object newInstanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
        byte[] bytes = Base64.getDecoder().decode((String) classes.get(name));
        return defineClass(name, bytes, 0, bytes.length);
    }

    private Object invoke(Executable target, Object[] args) throws ReflectiveOperationException {
        if (target instanceof Method) return Kotlin.call((Method) target, instance, args);
        instance = Kotlin.construct((Constructor<?>) target, args);
        return null;
    }

    /** Kotlin reads a property through a getter, and Java may have only the field. */
    private Object property(Class<?> holder, String name) throws ReflectiveOperationException {
        for (Method getter : holder.getDeclaredMethods()) {
            boolean isGetter = getter.getName().equalsIgnoreCase("get" + name) || getter.getName().equals(name);
            if (isGetter && getter.getParameterCount() == 0 && getter.trySetAccessible()) return Kotlin.call(getter, instance, new Object[0]);
        }
        // A companion's constants are in the class around it.
        for (Class<?> type : new Class<?>[] {holder, holder.getEnclosingClass() == null ? holder : holder.getEnclosingClass()}) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) return field.get(null);
            }
        }
        for (Field field : Records.fieldsOf(holder)) if (field.getName().equals(name)) return field.get(instance);
        throw new Refusal("undrivable", "Assay cannot read the property " + name + ".");
    }

    private Executable targetAt(int index) throws ClassNotFoundException {
        if (targets[index] == null) targets[index] = find(Json.object(entries.get(index)));
        return targets[index];
    }

    /** Among overloads, takes the one whose parameter types the judge names. */
    private Executable find(Map<String, Object> entry) throws ClassNotFoundException {
        String owner = (String) entry.get("owner");
        if (!classes.containsKey(owner)) throw new Refusal("compile", "error: cannot find the class " + owner);
        int arity = ((Number) entry.get("arity")).intValue();
        boolean isConstructor = entry.get("kind").equals("constructor");
        Executable found = null;
        for (Class<?> type = loadClass(owner); type != Object.class && type != null && found == null; type = type.getSuperclass()) {
            for (Executable candidate : isConstructor ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
                if (!Kotlin.sourceNameOf(candidate).equals(entry.get("name")) || candidate.getParameterCount() != arity) continue;
                if (found == null || typeNamesOf(candidate).equals(entry.get("types"))) found = candidate;
            }
        }
        if (found == null) throw new Refusal("compile", "error: " + owner + " has no " + entry.get("name") + " with " + arity + " parameter(s)");
        found.setAccessible(true);
        return found;
    }

    private static List<String> typeNamesOf(Executable executable) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : executable.getParameterTypes()) names.add(type.getSimpleName());
        return names;
    }
}
