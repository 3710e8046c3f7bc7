package io.qspace.itests.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.demo.Audit.Verdict;
import io.qspace.itests.harness.Build;
import org.junit.jupiter.api.Test;

class CrashStoryIT {
    @Test
    void everyTransferHappensOnceAndEveryRejectionGivesOneNoticeAcrossTwoKills() throws Exception {
        Account account = CrashStory.tell(Build.freshRun("crash-story"), 300, System.out::println);

        assertThat(account.problems()).isEmpty();
        assertThat(account.submitted()).isEqualTo(304);
        assertThat(account.audit().count(Verdict.APPLIED)).isEqualTo(272);
        assertThat(account.audit().count(Verdict.REJECTED)).isEqualTo(32);
        assertThat(account.retried()).isEqualTo(15);
        assertThat(account.recovered()).isGreaterThanOrEqualTo(2);
    }
}
