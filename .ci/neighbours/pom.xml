<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>neighbours</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>
  <description>Libraries that an application may have beside Sinter, in versions other than Sinter's own.</description>

  <dependencies>
    <dependency>
      <groupId>org.codehaus.janino</groupId>
      <artifactId>janino</artifactId>
      <version>${janino.version}</version>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
      <version>${antlr.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>${guava.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>old</id>
      <properties>
        <janino.version>3.0.16</janino.version>
        <antlr.version>4.7.2</antlr.version>
        <jackson.version>2.4.2</jackson.version>
        <guava.version>16.0.1</guava.version>
      </properties>
    </profile>
    <profile>
      <id>recent</id>
      <properties>
        <janino.version>3.1.9</janino.version>
        <antlr.version>4.13.1</antlr.version>
        <jackson.version>2.22.4</jackson.version>
        <guava.version>33.7.2-jre</guava.version>
      </properties>
    </profile>
  </profiles>
</project>
