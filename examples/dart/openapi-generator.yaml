# Options for openapi-generator. Give it /api/v1/openapi-flat.json. CI generates this client, and does not compile it.
generatorName: dart-dio
additionalProperties:
  pubName: ohno_client
  enumUnknownDefaultCase: true
