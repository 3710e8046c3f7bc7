package io.qspace.internal.security;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import java.util.Optional;

/** An allowance gives no right: each message is checked when it comes. */
record GuardedSendsAhead(Pass pass, SendsAhead sends) implements SendsAhead {
    @Override
    public StagedSend stagePut(String queue, Envelope envelope) {
        pass.requireToSend(queue, envelope);
        return sends.stagePut(queue, envelope);
    }

    @Override
    public boolean isPrompt(String queue, Envelope envelope) {
        return sends.isPrompt(queue, envelope);
    }

    @Override
    public Allowed putAndAsk(String queue, Envelope envelope, Scope scope) {
        pass.requireToSend(queue, envelope);
        return sends.putAndAsk(queue, envelope, scope);
    }

    @Override
    public Optional<Allowance> putAhead(String queue, Envelope envelope, Scope scope, Receipt given) {
        pass.requireToSend(queue, envelope);
        return sends.putAhead(queue, envelope, scope, given);
    }

    @Override
    public void spoil(QSpaceException refusal) {
        sends.spoil(refusal);
    }
}
