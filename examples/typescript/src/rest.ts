// A first move over REST, with types generated from the OpenAPI file.
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import { server } from "./client.js";
import type { paths } from "./generated/rest.js";

const guest = await createClient<paths>({ baseUrl: server }).POST("/api/v1/guests", { body: { display_name: "Example" } });
if (guest.error) throw new Error(guest.error.detail);
const rest = createClient<paths>({ baseUrl: server, headers: { Authorization: `Bearer ${guest.data.token}` } });

const game = await rest.POST("/api/v1/games", { body: { seats: 2, bots: ["EASY"] } });
if (game.error) throw new Error(game.error.detail);

const played = await rest.POST("/api/v1/games/{game_id}/moves", {
  params: { path: { game_id: game.data.id }, header: { "Idempotency-Key": randomUUID() } },
  body: { ...game.data.legal_moves[0], expected_version: game.data.version },
});
if (played.error) throw new Error(played.error.detail);
console.log(`Action ${played.data.action.number}: ${played.data.action.events.map((event) => event.kind).join(", ")}`);
