<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.qspace</groupId>
    <artifactId>qspace-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>qspace-rar</artifactId>
  <packaging>rar</packaging>
  <name>QSpace resource adapter archive</name>

  <dependencies>
    <dependency>
      <groupId>io.qspace</groupId>
      <artifactId>qspace-ra-impl</artifactId>
      <exclusions>
        <exclusion>
          <!-- The server has it. -->
          <groupId>jakarta.jms</groupId>
          <artifactId>jakarta.jms-api</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.qspace</groupId>
          <artifactId>qspace-net</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- With its own Netty inside, which cannot clash with the server's or an application's. -->
      <groupId>io.qspace</groupId>
      <artifactId>qspace-net</artifactId>
      <version>${project.version}</version>
      <classifier>shaded</classifier>
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>qspace</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-rar-plugin</artifactId>
        <version>3.1.0</version>
        <configuration>
          <includeJar>false</includeJar>
          <archive>
            <manifestEntries>
              <!-- WildFly's modules; other servers ignore this. -->
              <Dependencies>jakarta.jms.api export, jakarta.transaction.api, org.jboss.jboss-transaction-spi, io.opentelemetry.api optional, io.opentelemetry.context optional</Dependencies>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
