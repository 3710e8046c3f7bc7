<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.qspace</groupId>
    <artifactId>qspace-tms</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>qspace-core</artifactId>
  <name>QSpace core</name>

  <properties>
    <!-- The engine's races must be tested under the optimizing compiler, and password hashes are slow without it. -->
    <test.jit/>
    <test.order>reversealphabetical</test.order>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.qspace</groupId>
      <artifactId>qspace-api</artifactId>
    </dependency>
    <dependency>
      <!-- Used where the application or its server has it. -->
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>${opentelemetry.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Lends the test helpers to the modules above. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>io/qspace/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
