package io.qspace.internal.port;

import javax.transaction.xa.XAException;

/**
 * An XA prepare or commit that lacks only its wait for the disk, which any thread may do. Other calls on its branch wait
 * meanwhile.
 *
 * @param code {@code XA_OK} or {@code XA_RDONLY}, which holds only once the call is finished
 * @param needsDisk false if finishing will not wait
 * @param settling returns when the work is durable and applied, and never waits for another branch
 */
public record Staged(int code, boolean needsDisk, Runnable settling) {
    static Staged finished(int code) {
        return new Staged(code, false, () -> {});
    }

    public int finish() throws XAException {
        try {
            settling.run();
            return code;
        } catch (RuntimeException e) {
            throw XaErrors.unreachable(e);
        }
    }
}
