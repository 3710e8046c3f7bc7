package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.XaErrors;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a tool gets from a follower's directory: the member's status, and for anything else, where the leader is. */
record FollowerSession(SpaceIdentity identity, Membership membership, Supplier<QSpaceException> refusal)
        implements InvocationHandler {

    SpaceSession open() {
        return (SpaceSession)
                Proxy.newProxyInstance(SpaceSession.class.getClassLoader(), new Class<?>[] {SpaceSession.class}, this);
    }

    @Override
    public @Nullable Object invoke(Object session, Method method, Object @Nullable [] arguments) throws Throwable {
        if (arguments != null && arguments[0] instanceof ReplicaCommand.DescribeMembers) {
            return membership.status();
        }
        return switch (method.getName()) {
            case "identity" -> identity;
            case "isUsable" -> false;
            case "close", "reset" -> null;
            case "equals" -> arguments != null && session == arguments[0];
            case "hashCode" -> System.identityHashCode(session);
            case "toString" -> "session with a follower of space " + identity.name();
            default -> throw method.getName().startsWith("xa") ? XaErrors.unreachable(refusal.get()) : refusal.get();
        };
    }
}
