<?xml version="1.0" encoding="UTF-8"?>
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <deployment>
    <dependencies>
      <!-- Supplies io.qspace.api, which the application must not bundle. -->
      <module name="deployment.qspace.rar"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
