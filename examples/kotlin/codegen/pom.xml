<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>ohno.examples</groupId>
    <artifactId>kotlin</artifactId>
    <version>1</version>
  </parent>
  <artifactId>codegen</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.apollographql.apollo</groupId>
      <artifactId>apollo-compiler</artifactId>
      <version>${apollo.version}</version>
    </dependency>
  </dependencies>
</project>
