<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>command</id>
  <formats>
    <format>zip</format>
    <format>tar.gz</format>
  </formats>
  <!-- The modes are stated, so that they depend neither on the umask nor on the building system. -->
  <fileSets>
    <fileSet>
      <directory>${layout}</directory>
      <outputDirectory/>
      <excludes>
        <exclude>fm</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${layout}/fm</source>
      <fileMode>0755</fileMode>
    </file>
  </files>
</assembly>
