# Options for openapi-generator. Give it /api/v1/openapi-flat.json.
generatorName: kotlin
library: jvm-okhttp4
additionalProperties:
  packageName: ohno.rest.generated
  serializationLibrary: moshi
  enumUnknownDefaultCase: true
  omitGradleWrapper: true
