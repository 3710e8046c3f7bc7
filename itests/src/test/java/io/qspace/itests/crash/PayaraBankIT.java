package io.qspace.itests.crash;

import static io.qspace.itests.crash.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import io.qspace.itests.harness.BankClient;
import io.qspace.itests.harness.Payara;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("matrix")
class PayaraBankIT {
    @Test
    void aDescriptorMapsTheNamesOfAnApplicationWrittenForWildFly(@TempDir Path directory) throws Exception {
        try (Site site = new Site("payara-bank", Payara::install)) {
            site.postgres.execute("insert into accounts values ('from', 100), ('to', 0)");
            site.installation.add(Payara.bankIn(directory));
            site.start();

            assertThat(outcome(site, new Transfer("covered", "from", "to", 70))).isEqualTo(Status.APPLIED);
            assertThat(outcome(site, new Transfer("overdraft", "from", "to", 70)))
                    .isEqualTo(Status.REJECTED);
            assertThat(site.postgres.strings("select cents from accounts order by name"))
                    .containsExactly("30", "70");
        }
    }

    private static Status outcome(Site site, Transfer transfer) throws Exception {
        BankClient bank = new BankClient(site.installation.http());
        bank.submit(transfer);
        return await("an answer")
                .until(() -> bank.collect(transfer), Optional::isPresent)
                .orElseThrow();
    }
}
