package io.qspace.itests.crash;

/** What has become of a job in one resource. */
enum Fate {
    UNDONE,
    PREPARED,
    DONE
}
