<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fastmessages</groupId>
    <artifactId>fm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fm-bench-mpj</artifactId>
  <description>The MPI benchmarks' calls in the dialect of fm-mpi-mpj.</description>

  <properties>
    <fm.internal>true</fm.internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-bench</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-mpi-mpj</artifactId>
    </dependency>
    <!-- So that it is built first: the tests here run both dialects. -->
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-bench-openmpi</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>io.fastmessages</groupId>
          <artifactId>fm-mpi-openmpi</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
