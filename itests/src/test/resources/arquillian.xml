<?xml version="1.0" encoding="UTF-8"?>
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <defaultProtocol type="Servlet 5.0"/>
  <!-- ArquillianServers adds the directories and ports. -->
  <container qualifier="wildfly" default="true">
    <configuration>
      <property name="outputToConsole">false</property>
      <property name="startupTimeoutInSeconds">180</property>
    </configuration>
  </container>
</arquillian>
