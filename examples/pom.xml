<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fastmessages</groupId>
    <artifactId>fm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fm-examples</artifactId>
  <description>Single-file programs, compiled here for the linter. fm-cli's tests run them.</description>

  <properties>
    <fm.internal>true</fm.internal>
    <errorprone>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF</errorprone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-nic-sim</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-architectures</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-layers</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-nic-net</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${project.basedir}</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Each dialect of MPI needs a class path of its own. -->
          <excludes>
            <exclude>mpj/**</exclude>
            <exclude>openmpi/**</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
