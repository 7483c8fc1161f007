// The service puts the client library's modules in this folder. This tells the type checker where they come from.

export * from "../../../../../sdk/src/public.js";
