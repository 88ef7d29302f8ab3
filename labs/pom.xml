<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fastmessages</groupId>
    <artifactId>fm-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fm-lab-files</artifactId>
  <description>Skeletons and solutions, compiled here for the linter. fm-labs' tests check them.</description>

  <properties>
    <fm.internal>true</fm.internal>
    <skipTests>true</skipTests>
    <errorprone>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF</errorprone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fastmessages</groupId>
      <artifactId>fm-labs</artifactId>
    </dependency>
  </dependencies>

  <build>
    <!-- A solution has its skeleton's class name, so the two need a compilation each. -->
    <sourceDirectory>${project.basedir}</sourceDirectory>
    <testSourceDirectory>${project.basedir}/solutions</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <includes>
            <include>*/*.java</include>
          </includes>
          <testIncludes>
            <testInclude>*/*.java</testInclude>
          </testIncludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
