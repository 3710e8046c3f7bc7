<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.qspace</groupId>
  <artifactId>qspace-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>QSpace</name>
  <description>A transactional queue manager for Jakarta EE</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <modules>
    <module>api</module>
    <module>tms</module>
    <module>ra-impl</module>
    <module>rar</module>
    <module>itests</module>
    <module>itests/interop</module>
    <module>itests/archive</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <netty.version>4.2.21.Final</netty.version>
    <bouncycastle.version>1.84</bouncycastle.version>
    <opentelemetry.version>1.66.0</opentelemetry.version>
    <skipTests>false</skipTests>
    <!-- Failsafe does not read skipTests. -->
    <skipITs>${skipTests}</skipITs>
    <excludedTags>soak</excludedTags>
    <!-- Most tests end before the optimizing compiler has earned its processor time back. -->
    <test.jit>-XX:TieredStopAtLevel=1</test.jit>
    <!-- Chosen so that a module's longest tests start early, and its JVMs finish together. -->
    <test.order>alphabetical</test.order>
    <!-- Leaves out the archive, and the source and Javadoc jars. -->
    <archive.skip>true</archive.skip>
    <maven.source.skip>${archive.skip}</maven.source.skip>
    <maven.javadoc.skip>${archive.skip}</maven.javadoc.skip>
    <errorprone.options>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.qspace</groupId>
        <artifactId>qspace-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.qspace</groupId>
        <artifactId>qspace-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.qspace</groupId>
        <artifactId>qspace-net</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.qspace</groupId>
        <artifactId>qspace-coordinator</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.qspace</groupId>
        <artifactId>qspace-ra-impl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>jakarta.jms</groupId>
        <artifactId>jakarta.jms-api</artifactId>
        <version>3.1.0</version>
      </dependency>
      <dependency>
        <groupId>jakarta.resource</groupId>
        <artifactId>jakarta.resource-api</artifactId>
        <version>2.1.0</version>
      </dependency>
      <dependency>
        <groupId>jakarta.transaction</groupId>
        <artifactId>jakarta.transaction-api</artifactId>
        <version>2.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.4.0</version>
          <executions>
            <execution>
              <goals>
                <goal>jar-no-fork</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-javadoc-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <excludePackageNames>io.qspace.internal:io.qspace.internal.*:io.qspace.ra</excludePackageNames>
            <doclint>all,-missing</doclint>
            <quiet>true</quiet>
            <notimestamp>true</notimestamp>
            <detectOfflineLinks>false</detectOfflineLinks>
            <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
          </configuration>
          <executions>
            <execution>
              <goals>
                <goal>jar</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <!-- Many tests provoke errors on purpose. What they log is in target/surefire-reports. -->
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <excludedGroups>${excludedTags}</excludedGroups>
            <argLine>${test.jit} -Dtest.fork=${surefire.forkNumber}</argLine>
            <runOrder>${test.order}</runOrder>
            <!-- The fast tests spend much of their time waiting, for a disk or a peer. -->
            <forkCount>2</forkCount>
            <properties>
              <!-- Turns a hang into a failure with a stack trace. -->
              <configurationParameters>
                junit.jupiter.execution.timeout.default = 3 m
                junit.jupiter.execution.timeout.threaddump.enabled = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <excludedGroups>${excludedTags}</excludedGroups>
            <argLine>${test.jit}</argLine>
          </configuration>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <!-- Makes a jar for each module that has a public package. -->
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- On unless -Dquick is given. -->
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <archive.skip>false</archive.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <showWarnings>true</showWarnings>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xdoclint:all,-missing</arg>
                    <arg>${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.qspace</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone.options} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Runs the example bank in place of the tests; itests/pom.xml has the rest. -->
      <id>demo</id>
      <properties>
        <skipTests>true</skipTests>
        <archive.skip>true</archive.skip>
        <spotless.check.skip>true</spotless.check.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <!-- The linters would take longer than the demo does. -->
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration combine.self="override"/>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration combine.self="override"/>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration combine.self="override"/>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Runs the benchmark in place of the tests; itests/pom.xml has the rest. -->
      <id>benchmark</id>
      <properties>
        <skipTests>true</skipTests>
        <archive.skip>true</archive.skip>
      </properties>
    </profile>
    <profile>
      <!-- Adds the tests that take minutes or gigabytes, and lets the optimizing compiler bring out races. -->
      <id>soak</id>
      <properties>
        <excludedTags>none</excludedTags>
        <test.jit/>
      </properties>
    </profile>
  </profiles>
</project>
