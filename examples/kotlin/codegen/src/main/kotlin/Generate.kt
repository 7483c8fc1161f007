package ohno.codegen

import com.apollographql.apollo.compiler.ApolloCompiler
import com.apollographql.apollo.compiler.CodegenSchemaOptions
import com.apollographql.apollo.compiler.buildCodegenOptions
import com.apollographql.apollo.compiler.buildIrOptions
import com.apollographql.apollo.compiler.codegen.writeTo
import com.apollographql.apollo.compiler.toInputFiles
import java.io.File

/** Runs Apollo's compiler from Maven. An Android project uses Apollo's Gradle plugin for this. */
fun main(arguments: Array<String>) {
    val (schema, documents, output) = arguments.map(::File)
    val (extensions, operations) = documents.listFiles()!!.sorted().partition { it.extension == "graphqls" }
    ApolloCompiler
        .buildSchemaAndOperationsSources(
            schemaFiles = (extensions + schema).toInputFiles(),
            executableFiles = operations.toInputFiles(),
            codegenSchemaOptions = CodegenSchemaOptions(),
            irOptions = buildIrOptions(),
            codegenOptions = buildCodegenOptions(packageName = "ohno.apollo.generated"),
            layoutFactory = null,
            operationOutputGenerator = null,
            irOperationsTransform = null,
            javaOutputTransform = null,
            kotlinOutputTransform = null,
            documentTransform = null,
            logger = null,
            operationManifestFile = null,
        ).writeTo(output, true, null)
}
