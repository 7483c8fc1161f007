# Options for openapi-generator. Give it /api/v1/openapi-flat.json. CI generates this client, and does not compile it.
generatorName: swift6
additionalProperties:
  projectName: OhNoClient
  responseAs: AsyncAwait
  enumUnknownDefaultCase: true
