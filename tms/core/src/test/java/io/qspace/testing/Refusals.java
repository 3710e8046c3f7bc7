package io.qspace.testing;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import javax.transaction.xa.XAException;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions that a call fails, and for the right reason. */
public final class Refusals {
    private Refusals() {}

    public static AbstractThrowableAssert<?, ?> assertRefused(Reason reason, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOf(QSpaceException.class)
                .hasFieldOrPropertyWithValue("reason", reason);
    }

    public static AbstractThrowableAssert<?, ?> assertRefused(Reason reason, int reasonCode, ThrowingCallable call) {
        return assertRefused(reason, call).hasFieldOrPropertyWithValue("reasonCode", reasonCode);
    }

    public static void assertXaError(int code, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(XAException.class).hasFieldOrPropertyWithValue("errorCode", code);
    }
}
