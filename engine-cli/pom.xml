<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sinter</groupId>
    <artifactId>sinter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>engine-cli</artifactId>
  <description>The command line, and the runnable jar.</description>

  <properties>
    <jline.version>4.6.0</jline.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal</artifactId>
      <version>${jline.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.jline</groupId>
          <artifactId>jline-native</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <outputFile>${project.build.directory}/sinter.jar</outputFile>
          <createDependencyReducedPom>false</createDependencyReducedPom>
          <!-- Named one by one: within one build, Maven still lists the libraries that engine-sql has relocated. -->
          <artifactSet>
            <includes>
              <include>dev.sinter:engine-sql</include>
              <include>info.picocli:picocli</include>
              <include>org.jline:jline-reader</include>
              <include>org.jline:jline-terminal</include>
            </includes>
          </artifactSet>
          <!-- The jar is also a JDBC driver, and tools such as SQLLine bring a JLine of their own. -->
          <relocations>
            <relocation>
              <pattern>org.jline</pattern>
              <shadedPattern>dev.sinter.shaded.org.jline</shadedPattern>
            </relocation>
            <relocation>
              <pattern>META-INF/jline/providers/</pattern>
              <shadedPattern>META-INF/sinter/terminals/</shadedPattern>
            </relocation>
          </relocations>
          <filters>
            <filter>
              <artifact>org.jline:*</artifact>
              <excludes>
                <!-- These name classes as they were before relocation. META-INF/sinter/terminals has the new names. -->
                <exclude>META-INF/jline/**</exclude>
                <exclude>META-INF/native-image/**</exclude>
                <exclude>META-INF/services/**</exclude>
              </excludes>
            </filter>
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/MANIFEST.MF</exclude>
                <exclude>META-INF/versions/**</exclude>
                <exclude>module-info.class</exclude>
              </excludes>
            </filter>
          </filters>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <mainClass>dev.sinter.cli.Main</mainClass>
              <manifestEntries>
                <Implementation-Version>${project.version}</Implementation-Version>
              </manifestEntries>
            </transformer>
          </transformers>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
