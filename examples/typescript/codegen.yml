schema: ../../docs/schema.graphql
documents: src/**/*.graphql
emitLegacyCommonJSImports: false
generates:
  src/generated/:
    preset: client
    presetConfig: { fragmentMasking: false }
    config: { useTypeImports: true, enumsAsTypes: true, scalars: { DateTime: string, JSON: unknown } }
