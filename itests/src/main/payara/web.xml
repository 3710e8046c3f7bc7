<?xml version="1.0" encoding="UTF-8"?>
<!-- Put in bank.war's WEB-INF for Payara, which has no names under java:/. It overrides a CDI bean's @Resource. -->
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0">
  <resource-ref>
    <res-ref-name>io.qspace.example.bank.Books/database</res-ref-name>
    <res-type>javax.sql.DataSource</res-type>
    <lookup-name>jdbc/Bank</lookup-name>
  </resource-ref>
</web-app>
