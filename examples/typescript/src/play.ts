// Plays one game against a bot, driven by the subscription.
import { randomUUID } from "node:crypto";
import { CombinedGraphQLErrors } from "@apollo/client";
import { connect } from "./client.js";
import * as api from "./generated/graphql.js";

const fetchPolicy = "no-cache";
const guest = await connect().mutate({ mutation: api.CreateGuestDocument, variables: { name: "Example" } });
const client = connect(guest.data!.createGuest.token);
const made = await client.mutate({ mutation: api.CreateGameDocument, variables: { key: randomUUID() }, fetchPolicy });

async function move(game: api.TableFragment): Promise<void> {
  const { type, targetSeat, card } = game.legalMoves[Math.floor(Math.random() * game.legalMoves.length)];
  const variables = { gameId: game.id, move: { type, targetSeat, card }, version: game.version, key: randomUUID() };
  try {
    await client.mutate({ mutation: api.MakeMoveDocument, variables, fetchPolicy });
  } catch (error) {
    // The game has moved on, and the subscription is about to say how.
    if (!CombinedGraphQLErrors.is(error) || error.errors[0].extensions?.code !== "STALE_VERSION") throw error;
  }
}

let seen = 0;
const variables = { gameId: made.data!.createGame.id, after: seen };
const updates = client.subscribe({ query: api.GameUpdatesDocument, variables, fetchPolicy }).subscribe(({ data, error }) => {
  if (!data) throw error;
  const { action, game } = data.gameUpdates;
  if (action.number <= seen) return; // graphql-ws subscribes again with the old `after` when it reconnects.
  seen = action.number;

  for (const event of action.events) {
    if (event.__typename === "Asked") console.log(`Seat ${event.seat} asks seat ${event.targetSeat} for ${event.card}`);
    if (event.__typename === "SetLaid") console.log(`Seat ${event.seat} lays down ${event.card}`);
    // Any other event is skipped, and so is any that a later server adds.
  }
  if (action.number < game.version) return; // The game is ahead: more actions are on their way.
  if (game.myTurn) void move(game);
  if (game.result) {
    console.log(`Seat ${game.result.winnerSeat} wins. Scores: ${game.result.scores.join(", ")}`);
    updates.unsubscribe();
  }
});
