<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sinter</groupId>
    <artifactId>sinter-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>engine-spark</artifactId>
  <description>Optional: sessions that send their queries and writes to the application's SparkSession.</description>

  <properties>
    <javadoc.checks>none</javadoc.checks>
  </properties>

  <!-- Spark's own versions, in place of those that the parent picks for the copies that engine-sql relocates. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.codehaus.janino</groupId>
        <artifactId>janino</artifactId>
        <version>${spark.janino.version}</version>
      </dependency>
      <dependency>
        <groupId>com.fasterxml.jackson.core</groupId>
        <artifactId>jackson-core</artifactId>
        <version>${spark.jackson.version}</version>
      </dependency>
      <dependency>
        <groupId>org.antlr</groupId>
        <artifactId>antlr4-runtime</artifactId>
        <version>${spark.antlr.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-sql</artifactId>
      <!-- Within one build, Maven still lists the modules and libraries that this jar holds. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- These let a build that stops before packaging compile the module. The tests do not see them. -->
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-core</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-codegen</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-files</artifactId>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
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
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.sinter.spark</Automatic-Module-Name>
              <Implementation-Version>${project.version}</Implementation-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Xmx1500m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${spark.jvm.options}</argLine>
          <useModulePath>false</useModulePath>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
          <classpathDependencyExcludes>
            <exclude>dev.sinter:engine-core</exclude>
            <exclude>dev.sinter:engine-codegen</exclude>
            <exclude>dev.sinter:engine-files</exclude>
          </classpathDependencyExcludes>
        </configuration>
        <executions>
          <!-- Only from this phase on is engine-sql the relocated jar that users get. -->
          <execution>
            <id>default-test</id>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The source and Javadoc jars are made only to be installed, as those of engine-sql are. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>sources-and-javadoc</id>
            <phase>install</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="pages" location="${project.build.directory}/apidocs"/>
                <property name="stem" location="${project.build.directory}/${project.build.finalName}"/>
                <delete dir="${pages}"/>
                <jar destfile="${stem}-sources.jar" basedir="src/main/java">
                  <metainf file="../LICENSE"/>
                </jar>
                <exec executable="${java.home}/bin/javadoc" failonerror="true">
                  <arg line="-quiet -notimestamp -encoding UTF-8 -Xdoclint:${javadoc.checks}"/>
                  <arg line="--release ${maven.compiler.release} -windowtitle 'Sinter on Spark' --class-path"/>
                  <arg pathref="maven.compile.classpath"/>
                  <arg line="--source-path src/main/java -d"/>
                  <arg file="${pages}"/>
                  <arg value="dev.sinter.spark"/>
                </exec>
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
