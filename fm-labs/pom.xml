<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fastmessages</groupId>
    <artifactId>fm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fm-labs</artifactId>
  <description>The labs' interfaces, checks, handouts and skeletons.</description>

  <properties>
    <fm.internal>true</fm.internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-nic-sim</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-layers</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
      <resource>
        <directory>../labs</directory>
        <targetPath>lab-files</targetPath>
        <includes>
          <include>*/README.md</include>
          <include>*/*.java</include>
        </includes>
        <excludes>
          <exclude>solutions/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
