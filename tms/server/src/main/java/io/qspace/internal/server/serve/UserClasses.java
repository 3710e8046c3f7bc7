package io.qspace.internal.server.serve;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.coordinator.Coordinator;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the classes that a configuration names, and makes their instances. */
public final class UserClasses {
    private final ClassLoader loader;

    /** Each entry is a jar, a directory of classes, or {@code DIR/*} for the jars in a directory. */
    public UserClasses(String classpath) {
        URL[] urls = Stream.of(classpath.split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> expand(entry).stream())
                .toArray(URL[]::new);
        loader = new URLClassLoader(urls, UserClasses.class.getClassLoader());
    }

    public ClassLoader loader() {
        return loader;
    }

    <T> Class<? extends T> load(Setting name, Class<T> kind) {
        try {
            Class<?> type = Class.forName(name.text(), false, loader);
            if (!kind.isAssignableFrom(type)) {
                throw name.invalid("%s is no %s; name a class that is".formatted(type.getName(), kind.getName()));
            }
            return type.asSubclass(kind);
        } catch (ClassNotFoundException | LinkageError e) {
            throw name.invalid("cannot load the class (%s); check the name and --classpath".formatted(e));
        }
    }

    /** Uses the public constructor that takes the coordinator, if there is one to give, else the one that takes nothing. */
    static <T> T create(Setting name, Class<T> type, @Nullable Coordinator coordinator) {
        try {
            boolean wantsCoordinator = coordinator != null
                    && Stream.of(type.getConstructors())
                            .anyMatch(
                                    found -> List.of(found.getParameterTypes()).equals(List.of(Coordinator.class)));
            return wantsCoordinator
                    ? type.getConstructor(Coordinator.class).newInstance(coordinator)
                    : type.getConstructor().newInstance();
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw name.invalid("making a %s failed: %s".formatted(type.getName(), e.getCause()));
        } catch (LinkageError e) {
            throw name.invalid(
                    "%s needs a class that cannot be loaded (%s); check --classpath".formatted(type.getName(), e));
        } catch (ReflectiveOperationException e) {
            throw name.invalid("%s must be a public class with a public constructor that takes %s"
                    .formatted(type.getName(), coordinator == null ? "nothing" : "a Coordinator, or nothing"));
        }
    }

    /** Sets a JavaBean property, preferring a setter that takes text. */
    static void set(Object bean, String property, Setting setting) {
        for (Class<?> type :
                List.of(String.class, int.class, Integer.class, long.class, boolean.class, Boolean.class)) {
            for (Method method : bean.getClass().getMethods()) {
                if (method.getName().equalsIgnoreCase("set" + property)
                        && List.of(method.getParameterTypes()).equals(List.of(type))) {
                    invoke(method, bean, setting);
                    return;
                }
            }
        }
        throw setting.invalid(bean.getClass().getName() + " has no such property; see the driver's documentation");
    }

    private static void invoke(Method setter, Object bean, Setting setting) {
        Class<?> type = setter.getParameterTypes()[0];
        Object value;
        if (type == String.class) {
            value = setting.value();
        } else if (type == boolean.class || type == Boolean.class) {
            value = setting.flag();
        } else {
            value = setting.number(0, Integer.MAX_VALUE);
        }
        try {
            setter.invoke(bean, value);
        } catch (ReflectiveOperationException e) {
            // What the driver says would repeat the value.
            throw setting.invalid(bean.getClass().getName() + " refuses the value; see the driver's documentation");
        }
    }

    private static List<URL> expand(String entry) {
        try {
            List<Path> paths;
            if (entry.endsWith("*")) {
                try (Stream<Path> files = Files.list(Path.of(entry.substring(0, entry.length() - 1)))) {
                    paths = files.filter(file -> file.toString().endsWith(".jar"))
                            .sorted()
                            .toList();
                }
            } else {
                paths = List.of(Path.of(entry).toRealPath());
            }
            List<URL> urls = new ArrayList<>();
            for (Path path : paths) {
                urls.add(path.toUri().toURL());
            }
            return urls;
        } catch (IOException | InvalidPathException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot use '%s' in --classpath: %s; name a jar, a directory or DIR/*".formatted(entry, e));
        }
    }
}
