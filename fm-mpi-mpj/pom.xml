<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fastmessages</groupId>
    <artifactId>fm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fm-mpi-mpj</artifactId>
  <name>Fast Messages for Java: MPJ dialect</name>
  <description>Package mpi as in mpiJava 1.2 and MPJ Express.</description>

  <dependencies>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-mpi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-nic-sim</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
