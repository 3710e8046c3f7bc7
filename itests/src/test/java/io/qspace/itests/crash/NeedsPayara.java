package io.qspace.itests.crash;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Skips a test where Payara, which runs on the build's own JDK, cannot start. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledForJreRange(
        max = JRE.JAVA_21,
        disabledReason = "Payara 6 supports no JDK after 21; set JAVA_HOME to 17 or 21 to run this test")
@interface NeedsPayara {}
