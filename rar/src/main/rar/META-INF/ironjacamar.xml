<?xml version="1.0" encoding="UTF-8"?>
<!--
  WildFly's defaults.

  wrap-xa-resource is off so that a delivery and the bean's own sends share one branch.
  tracking is off so that a connection can stay open from one transaction to the next.
  WildFly recovers no pool that lacks a credential, so each has one that stands for the factory's own.
-->
<ironjacamar>
  <transaction-support>XATransaction</transaction-support>
  <connection-definitions>
    <connection-definition class-name="io.qspace.ra.JmsManagedConnectionFactory"
                           jndi-name="java:/qspace/ConnectionFactory" pool-name="qspace-jms" tracking="false">
      <xa-pool>
        <max-pool-size>${qspace.maxPoolSize:200}</max-pool-size>
        <wrap-xa-resource>false</wrap-xa-resource>
      </xa-pool>
      <validation>
        <validate-on-match>true</validate-on-match>
      </validation>
      <recovery>
        <recover-credential>
          <user-name>unused</user-name>
          <password>unused</password>
        </recover-credential>
      </recovery>
    </connection-definition>
    <connection-definition class-name="io.qspace.ra.NativeManagedConnectionFactory"
                           jndi-name="java:/qspace/QueueSpace" pool-name="qspace-native" tracking="false">
      <xa-pool>
        <max-pool-size>${qspace.maxPoolSize:200}</max-pool-size>
        <wrap-xa-resource>false</wrap-xa-resource>
      </xa-pool>
      <validation>
        <validate-on-match>true</validate-on-match>
      </validation>
      <recovery>
        <recover-credential>
          <user-name>unused</user-name>
          <password>unused</password>
        </recover-credential>
      </recovery>
    </connection-definition>
  </connection-definitions>
</ironjacamar>
