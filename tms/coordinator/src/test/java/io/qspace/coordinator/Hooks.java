package io.qspace.coordinator;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;

/** Lets a test act just before or after any call on a real data source or on its XA resources. */
final class Hooks {
    /** Is told of moments such as {@code before commit} and {@code after prepare}. What it throws, the call throws. */
    interface Hook {
        void at(String moment) throws Exception;
    }

    private Hooks() {}

    static XADataSource around(XADataSource source, Hook hook) {
        return wrap(XADataSource.class, source, hook);
    }

    private static <T> T wrap(Class<T> type, Object target, Hook hook) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            hook.at("before " + method.getName());
            Object result;
            try {
                result = method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
            hook.at("after " + method.getName());
            Class<?> returned = method.getReturnType();
            return returned == XAConnection.class || returned == XAResource.class
                    ? wrap(returned, result, hook)
                    : result;
        };
        return type.cast(Proxy.newProxyInstance(Hooks.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
