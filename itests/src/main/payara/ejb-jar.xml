<?xml version="1.0" encoding="UTF-8"?>
<!-- Put in bank.war's WEB-INF for Payara, which has no names under java:/. Each entry overrides one EJB's @Resource. -->
<ejb-jar xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/ejb-jar_4_0.xsd"
         version="4.0">
  <enterprise-beans>
    <session>
      <ejb-name>Teller</ejb-name>
      <resource-ref>
        <res-ref-name>io.qspace.example.bank.Teller/space</res-ref-name>
        <res-type>io.qspace.api.QueueSpace</res-type>
        <lookup-name>qspace/QueueSpace</lookup-name>
      </resource-ref>
    </session>
    <session>
      <ejb-name>BankQueues</ejb-name>
      <resource-ref>
        <res-ref-name>io.qspace.example.bank.BankQueues/space</res-ref-name>
        <res-type>io.qspace.api.QueueSpace</res-type>
        <lookup-name>qspace/QueueSpace</lookup-name>
      </resource-ref>
    </session>
  </enterprise-beans>
</ejb-jar>
