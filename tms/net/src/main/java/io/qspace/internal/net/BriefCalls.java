package io.qspace.internal.net;

import io.qspace.internal.port.Scope;
import java.util.Set;

/** The calls that seldom wait for the disk and never search a queue or a cluster, so that other sessions may wait while they are made. */
final class BriefCalls {
    private static final Set<Class<?>> ALWAYS = Set.of(
            Call.Check.class,
            Call.Begin.class,
            Call.XaStart.class,
            Call.XaEnd.class,
            Call.Hold.class,
            Call.Reveal.class,
            Call.Attempt.class,
            Call.Fail.class,
            Call.Excuse.class,
            Call.Release.class,
            Call.Pause.class,
            Call.Resume.class);

    private BriefCalls() {}

    /** Of a call that may wait, this speaks of {@linkplain Call#performAtOnce the first try}. */
    static boolean include(Call<?> call, ServedSession served) {
        if (call instanceof Call.Receive receive) {
            return needsNoSync(receive.scope()) && !served.isSelective(receive.reader());
        }
        if (call instanceof Call.Get get) {
            return needsNoSync(get.scope()) && !served.isSelective(get.reader());
        }
        if (call instanceof Call.ClaimNext claim) {
            return !served.isSelective(claim.reader());
        }
        if (call instanceof Call.PutAhead put) {
            return needsNoSync(put.scope()) && served.takesPromptly(put.queue(), put.envelope());
        }
        if (call instanceof Call.PutAndAsk put) {
            return needsNoSync(put.scope()) && served.takesPromptly(put.queue(), put.envelope());
        }
        if (call instanceof Call.Put put) {
            return needsNoSync(put.scope()) && served.takesPromptly(put.queue(), put.envelope());
        }
        return call instanceof Call.Accept accept ? needsNoSync(accept.scope()) : ALWAYS.contains(call.getClass());
    }

    /** Tells whether a send would be brief but for its sync. */
    static boolean includeStagingOf(Call.Put put, ServedSession served) {
        return put.scope() == Scope.AUTO_COMMIT && !put.mayWait() && served.takesPromptly(put.queue(), put.envelope());
    }

    private static boolean needsNoSync(Scope scope) {
        return scope != Scope.AUTO_COMMIT;
    }
}
