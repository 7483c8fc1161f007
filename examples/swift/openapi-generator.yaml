# Options for openapi-generator. Give it /api/v1/openapi-flat.json.
generatorName: swift6
# Without a prefix, `Result`, `Notification` and `Group` clash with the types of Swift, Foundation and SwiftUI.
modelNamePrefix: OhNo
additionalProperties:
  projectName: OhNoClient
  responseAs: AsyncAwait
  enumUnknownDefaultCase: true
