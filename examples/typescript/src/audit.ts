// Runs the GraphQL over HTTP audit against a server, and prints each result as JSON.
import { auditServer } from "graphql-http";
import { server } from "./client.js";

const results = await auditServer({ url: `${server}/graphql` });
console.log(JSON.stringify(results.map(({ name, status }) => ({ name, status })), null, 1));
