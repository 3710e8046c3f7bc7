package io.qspace.internal.net;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;

/** Lets a test see, and replace, what each method of a port has returned. */
final class Tap {
    private Tap() {}

    static <T> T on(Class<T> port, T real, BiFunction<String, Object, Object> afterwards) {
        return port.cast(Proxy.newProxyInstance(
                port.getClassLoader(), new Class<?>[] {port}, (self, method, values) -> {
                    try {
                        return afterwards.apply(method.getName(), method.invoke(real, values));
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
