package io.qspace.internal.disk;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalDiskTest {
    @Test
    void aFailedReadNamesItsPlaceAndIsToldFromTheEndOfTheFile(@TempDir Path directory) throws IOException {
        DiskFile file = new LocalDisk(directory).create("data");
        assertThatThrownBy(() -> file.read(512, new byte[8], 0, 8)).isInstanceOf(EOFException.class);

        file.close();

        assertThatThrownBy(() -> file.read(512, new byte[8], 0, 8))
                .hasMessageContainingAll(directory.resolve("data").toString(), "offset 512");
    }
}
