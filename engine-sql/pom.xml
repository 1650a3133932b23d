<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sinter</groupId>
    <artifactId>sinter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>engine-sql</artifactId>
  <description>The SQL parser, Session, DataFrame and JDBC driver: the one dependency an application adds.</description>

  <properties>
    <!-- A flaw in a comment should not stop a user's installation. .ci/check-example turns the checks on. -->
    <javadoc.checks>none</javadoc.checks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-files</artifactId>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr4-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <version>3.5.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Listed before tpch, whose older Guava would otherwise win. -->
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.trino.tpch</groupId>
      <artifactId>tpch</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>7.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jdbi</groupId>
      <artifactId>jdbi3-core</artifactId>
      <version>3.49.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>sqlline</groupId>
      <artifactId>sqlline</artifactId>
      <version>1.12.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <!-- It downloads browsers, and the tests use the one on the PATH. -->
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-manager</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-maven-plugin</artifactId>
        <version>${antlr.version}</version>
        <configuration>
          <listener>false</listener>
          <visitor>true</visitor>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>antlr4</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise the previous shaded jar passes for up to date and is shaded again, old classes and all. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <relocations>
            <relocation>
              <pattern>org.codehaus</pattern>
              <shadedPattern>dev.sinter.shaded.org.codehaus</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.antlr</pattern>
              <shadedPattern>dev.sinter.shaded.org.antlr</shadedPattern>
            </relocation>
            <relocation>
              <pattern>com.fasterxml</pattern>
              <shadedPattern>dev.sinter.shaded.com.fasterxml</shadedPattern>
            </relocation>
            <relocation>
              <pattern>io.airlift</pattern>
              <shadedPattern>dev.sinter.shaded.io.airlift</shadedPattern>
            </relocation>
            <relocation>
              <!-- The codecs then check their bounds, need no jdk.unsupported module, and draw no warning from the JDK. -->
              <pattern>sun.misc.Unsafe</pattern>
              <shadedPattern>dev.sinter.files.parquet.page.HeapAccess</shadedPattern>
            </relocation>
            <!-- Under their own names, these files would hide those of an application's copy of the library. -->
            <relocation>
              <pattern>META-INF/maven/</pattern>
              <shadedPattern>META-INF/sinter/maven/</shadedPattern>
              <excludes>
                <exclude>META-INF/maven/dev?sinter/**</exclude>
              </excludes>
            </relocation>
            <relocation>
              <pattern>META-INF/FastDoubleParser</pattern>
              <shadedPattern>META-INF/licenses/jackson-FastDoubleParser</shadedPattern>
            </relocation>
            <relocation>
              <pattern>META-INF/Schubfach</pattern>
              <shadedPattern>META-INF/licenses/jackson-Schubfach</shadedPattern>
            </relocation>
          </relocations>
          <filters>
            <filter>
              <artifact>*:*</artifact>
              <excludes>
                <exclude>META-INF/MANIFEST.MF</exclude>
                <exclude>META-INF/*.SF</exclude>
                <exclude>META-INF/*.DSA</exclude>
                <exclude>META-INF/*.RSA</exclude>
                <exclude>**/module-info.class</exclude>
                <!-- It would pass for the licence of the whole jar. The libraries' notices are in META-INF/licenses. -->
                <exclude>META-INF/LICENSE</exclude>
              </excludes>
            </filter>
            <filter>
              <artifact>com.fasterxml.jackson.core:*</artifact>
              <excludes>
                <!-- Classes for later JDKs would keep their paths when relocated. The base classes do the same work. -->
                <exclude>META-INF/versions/**</exclude>
                <exclude>META-INF/NOTICE</exclude>
              </excludes>
            </filter>
            <filter>
              <artifact>io.airlift:aircompressor</artifact>
              <excludes>
                <!-- These extend Hadoop's classes, or serve only those that do. -->
                <exclude>**/*Codec.class</exclude>
                <exclude>**/*Hadoop*</exclude>
                <exclude>io/airlift/compress/hadoop/**</exclude>
                <exclude>io/airlift/compress/bzip2/**</exclude>
                <exclude>io/airlift/compress/lzo/**</exclude>
              </excludes>
            </filter>
          </filters>
          <transformers>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <manifestEntries>
                <Implementation-Version>${project.version}</Implementation-Version>
              </manifestEntries>
            </transformer>
            <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
              <resource>META-INF/LICENSE</resource>
              <file>${project.basedir}/../LICENSE</file>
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
      <plugin>
        <!-- An automatic module cannot ask for java.sql, so on the module path that would be missing. -->
        <groupId>org.moditect</groupId>
        <artifactId>moditect-maven-plugin</artifactId>
        <version>1.3.0.Final</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>add-module-info</goal>
            </goals>
            <configuration>
              <overwriteExistingFiles>true</overwriteExistingFiles>
              <jvmVersion>base</jvmVersion>
              <module>
                <moduleInfoFile>${project.basedir}/src/main/module/module-info.java</moduleInfoFile>
              </module>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <dependencies>
          <dependency>
            <groupId>org.ow2.asm</groupId>
            <artifactId>asm-commons</artifactId>
            <version>9.9.1</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <!-- A fresh JVM loads a lambda's class sooner than it generates one. -->
            <id>prelink</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <exec executable="${java.home}/bin/java" failonerror="true">
                  <arg value="--class-path"/>
                  <arg pathref="maven.plugin.classpath"/>
                  <arg file="src/build/Prelinker.java"/>
                  <arg file="${project.build.directory}/${project.build.finalName}.jar"/>
                </exec>
              </target>
            </configuration>
          </execution>
          <execution>
            <!-- The descriptor is added by way of a temporary file, which only its owner may read. -->
            <id>readable-jar</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <chmod file="${project.build.directory}/${project.build.finalName}.jar" perm="a+r"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <!--
              The source and Javadoc jars cover all the modules in the shaded jar, and its descriptor decides which packages
              are documented. They are made only to be installed, so that packaging and testing do not wait for them.
            -->
            <id>sources-and-javadoc</id>
            <phase>install</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="sources" location="${project.build.directory}/all-sources"/>
                <property name="pages" location="${project.build.directory}/apidocs"/>
                <property name="stem" location="${project.build.directory}/${project.build.finalName}"/>
                <delete dir="${sources}"/>
                <delete dir="${pages}"/>
                <copy todir="${sources}">
                  <fileset dir="../engine-core/src/main/java"/>
                  <fileset dir="../engine-codegen/src/main/java"/>
                  <fileset dir="../engine-files/src/main/java"/>
                  <fileset dir="src/main/java"/>
                  <fileset dir="src/main/module"/>
                  <fileset dir="src/main/antlr4"/>
                  <fileset dir="${project.build.directory}/generated-sources/antlr4" includes="**/*.java"/>
                </copy>
                <jar destfile="${stem}-sources.jar" basedir="${sources}">
                  <metainf file="../LICENSE"/>
                </jar>
                <exec executable="${java.home}/bin/javadoc" failonerror="true">
                  <arg line="-quiet -notimestamp -encoding UTF-8 -Xdoclint:${javadoc.checks}"/>
                  <arg line="--release ${maven.compiler.release} --module dev.sinter -windowtitle Sinter"/>
                  <arg line="-doctitle 'Sinter ${project.version}' -overview src/main/javadoc/overview.html"/>
                  <!-- The descriptor names no libraries, since the jar holds them. -->
                  <arg line="--add-reads dev.sinter=ALL-UNNAMED --class-path"/>
                  <arg pathref="maven.compile.classpath"/>
                  <arg value="--source-path"/>
                  <arg file="${sources}"/>
                  <arg value="-d"/>
                  <arg file="${pages}"/>
                </exec>
                <!-- Later JDKs add fonts, which would be most of the jar. -->
                <jar destfile="${stem}-javadoc.jar" basedir="${pages}" excludes="**/fonts/**"/>
                <attachartifact file="${stem}-sources.jar" classifier="sources" type="jar"/>
                <attachartifact file="${stem}-javadoc.jar" classifier="javadoc" type="jar"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <executions>
          <!-- The default execution would come first in its phase, before the two jars exist. -->
          <execution>
            <id>default-install</id>
            <phase>none</phase>
          </execution>
          <execution>
            <id>install-with-sources-and-javadoc</id>
            <phase>install</phase>
            <goals>
              <goal>install</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
