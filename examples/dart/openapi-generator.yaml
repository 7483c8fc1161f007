# Options for openapi-generator. Give it /api/v1/openapi-flat.json. CI generates this client, and does not compile it.
# The plain `dart` generator will not do: it sends null and empty lists for fields that were not set.
generatorName: dart-dio
# Without a prefix, `Record`, `Platform`, `Card`, `Action` and `Notification` clash with the types of Dart and Flutter.
modelNamePrefix: OhNo
additionalProperties:
  pubName: ohno_client
  enumUnknownDefaultCase: true
