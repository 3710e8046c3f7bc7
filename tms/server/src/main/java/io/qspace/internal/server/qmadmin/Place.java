package io.qspace.internal.server.qmadmin;

/** A position in the input. Both numbers count from 1. */
record Place(int line, int column) {
    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}
