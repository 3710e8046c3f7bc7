package io.qspace.internal.state;

import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.LogRecord.Prepared;

/** A branch that its coordinator has yet to settle: {@code PENDING} while prepared, else the outcome that was forced. */
public record InDoubtBranch(Prepared prepared, Outcome outcome) {}
