package io.qspace.internal.replica;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.store.ReplicaFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import org.apache.ratis.protocol.RaftGroupId;

/**
 * The file that makes a directory a member's: which member, of which Ratis group, and how far it is in becoming one.
 *
 * @param tls the members talk with TLS. They could not all change at once, so keys that the space gets later do not count
 */
record MemberFile(String id, RaftGroupId group, boolean tls, Stage stage) {
    private static final String NEXT = ReplicaFiles.MARKER + ".next";

    enum Stage {
        /** It brought the space, and serves only once all its peers have joined. */
        FOUNDING,
        /** It has a snapshot, and asks the leader to add it. */
        JOINING,
        MEMBER
    }

    static Optional<MemberFile> in(Path directory) throws IOException {
        Path file = directory.resolve(ReplicaFiles.MARKER);
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        try {
            Properties lines = new Properties();
            lines.load(new StringReader(Files.readString(file, ISO_8859_1)));
            return Optional.of(new MemberFile(
                    lines.getProperty("member", ""),
                    RaftGroupId.valueOf(UUID.fromString(lines.getProperty("group", ""))),
                    !lines.getProperty("tls", "").equals("false"),
                    Stage.valueOf(lines.getProperty("stage", ""))));
        } catch (IllegalArgumentException e) {
            throw new QSpaceException(
                    Reason.DAMAGED,
                    file + " is damaged; empty its directory, and the member will be sent the space",
                    e);
        }
    }

    MemberFile admitted() {
        return new MemberFile(id, group, tls, Stage.MEMBER);
    }

    MemberFile writeTo(Path directory) throws IOException {
        byte[] text = "member=%s\ngroup=%s\ntls=%s\nstage=%s\n"
                .formatted(id, group.getUuid(), tls, stage)
                .getBytes(ISO_8859_1);
        Disk disk = new LocalDisk(directory);
        try (DiskFile file = disk.create(NEXT)) {
            file.write(0, text, 0, text.length);
            file.sync();
        }
        disk.rename(NEXT, ReplicaFiles.MARKER);
        disk.syncDirectory();
        return this;
    }
}
