// Plays the unfinished game, or a new one against a bot. Stop it at any point, and it carries on at the next run.
import type { ApolloClient } from "@apollo/client";
import { filter, lastValueFrom, map, takeWhile, tap } from "rxjs";
import { readGame, readGames, storeGame } from "../data/cache.js";
import { catchUp } from "../data/catch-up.js";
import type { Device } from "../data/device.js";
import { followGame } from "../data/follow-game.js";
import { MoveQueue } from "../data/move-queue.js";
import { type ActionViewFragment, type GameViewFragment, PlayABotDocument } from "../generated/graphql.js";

export async function play(client: ApolloClient, device: Device): Promise<void> {
  const queue = await MoveQueue.open(client, device, (_, refusal) => console.log(`Refused: ${refusal.code}`));
  await catchUp(client, device.storage);
  const { id } = readGames(client.cache).find((game) => game.status === "ACTIVE") ?? (await newGame(client));
  await queue.flush();

  function move(game: GameViewFragment | null): void {
    if (game?.myTurn) void queue.play(game, game.legalMoves[Math.floor(Math.random() * game.legalMoves.length)]);
  }

  move(readGame(client.cache, id));
  const { seats, result } = await lastValueFrom(
    followGame(client, device.storage, id).pipe(
      tap(({ action }) => show(action)),
      filter(({ action, game }) => action.number === game.version),
      map(({ game }) => game),
      tap(() => move(readGame(client.cache, id))),
      takeWhile((game) => game.status === "ACTIVE", true),
    ),
  );
  await queue.flush();
  console.log(`Pictures: ${seats.map((seat) => seat.picture).join(", ")}`);
  console.log(result ? `Seat ${result.winnerSeat} wins. Scores: ${result.scores.join(", ")}` : "Cancelled");
}

async function newGame(client: ApolloClient): Promise<GameViewFragment> {
  const { data } = await client.mutate({ mutation: PlayABotDocument, fetchPolicy: "no-cache" });
  if (!data) throw new Error("No game was made.");
  storeGame(client.cache, data.createGame);
  return data.createGame;
}

function show(action: ActionViewFragment): void {
  console.log(`Action ${action.number} by ${action.by}`);
  // Any other event is skipped, and so is any that a later server adds.
  for (const event of action.events) {
    if (event.__typename === "Asked") console.log(`Seat ${event.seat} asks seat ${event.targetSeat} for ${event.card}`);
    if (event.__typename === "SetLaid") console.log(`Seat ${event.seat} lays down ${event.card}`);
  }
}
