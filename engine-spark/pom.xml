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
    <!-- TPC-H for the cluster. -->
    <dependency>
      <groupId>dev.sinter</groupId>
      <artifactId>engine-bench</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>dev.sinter</groupId>
          <artifactId>engine-sql</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.duckdb</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.openjdk.jmh</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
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
            <!-- Its jar's manifest would bring a second engine-sql, and other versions of Spark's libraries. -->
            <exclude>dev.sinter:engine-bench</exclude>
          </classpathDependencyExcludes>
          <additionalClasspathElements>
            <element>${project.basedir}/../engine-bench/target/classes</element>
          </additionalClasspathElements>
        </configuration>
        <executions>
          <!-- Only from this phase on is engine-sql the relocated jar that users get. -->
          <execution>
            <id>default-test</id>
            <phase>package</phase>
            <configuration>
              <excludes>
                <exclude>**/cluster/**</exclude>
                <exclude>**/*$*</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- A JVM has room for one SparkContext, and the other tests share a local one. -->
          <execution>
            <id>cluster</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <classesDirectory>${project.build.directory}/${project.build.finalName}.jar</classesDirectory>
              <includes>
                <include>**/cluster/*Test.java</include>
              </includes>
              <!-- The loss of a worker makes Spark log pages of warnings. They are kept in target/surefire-reports. -->
              <redirectTestOutputToFile>true</redirectTestOutputToFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- The class path of the master, the workers and the executors. -->
          <execution>
            <id>list-spark-jars</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/spark.classpath</outputFile>
              <includeScope>provided</includeScope>
              <excludeGroupIds>dev.sinter,org.jspecify</excludeGroupIds>
            </configuration>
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

  <profiles>
    <!-- Packs ClusterBenchmark, which shares its cluster with the tests, and gathers what it needs besides Spark. -->
    <profile>
      <id>cluster-benchmark</id>
      <properties>
        <maven.test.skip>false</maven.test.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>gather-benchmark</id>
                <phase>package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <property name="libraries" location="${project.build.directory}/benchmark-libraries"/>
                    <delete dir="${libraries}"/>
                    <copy todir="${libraries}" flatten="true">
                      <file file="${project.build.directory}/${project.build.finalName}.jar"/>
                      <file file="${dev.sinter:engine-bench:jar}"/>
                      <fileset dir="../engine-bench/target/lib" includes="engine-sql-* tpch-* guava-* picocli-*"/>
                    </copy>
                    <manifestclasspath property="listed" jarfile="${project.build.directory}/cluster-benchmark.jar">
                      <classpath>
                        <fileset dir="${libraries}"/>
                      </classpath>
                    </manifestclasspath>
                    <jar destfile="${project.build.directory}/cluster-benchmark.jar"
                        basedir="${project.build.testOutputDirectory}" includes="dev/sinter/spark/cluster/**">
                      <manifest>
                        <attribute name="Main-Class" value="dev.sinter.spark.cluster.ClusterBenchmark"/>
                        <attribute name="Class-Path" value="${listed}"/>
                      </manifest>
                    </jar>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
