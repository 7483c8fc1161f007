// An app without screens, on top of the data layer. After its folder comes `play`, `games` or `push JSON...`.
import type { ApolloClient } from "@apollo/client";
import { readGames } from "../data/cache.js";
import { catchUp, refreshGame, restore } from "../data/catch-up.js";
import { openConnection } from "../data/connection.js";
import { refusalIn } from "../data/errors.js";
import { type PushData, routePush } from "../data/push.js";
import { OneGameDocument, SignUpDocument } from "../generated/graphql.js";
import { nodeDevice } from "./node-device.js";
import { play } from "./play.js";

const [folder, command, ...pushes] = process.argv.slice(2);
if (!["play", "games", "push"].includes(command)) throw new Error("Give a folder, and then play, games or push.");
const device = nodeDevice(process.env.OHNO_URL ?? "http://127.0.0.1:8000", folder);

/** A real app keeps the token in the keychain. */
async function signUp(): Promise<string> {
  const { data } = await openConnection(device).mutate({ mutation: SignUpDocument, variables: { name: "Example" } });
  if (!data) throw new Error("No guest was made.");
  await device.storage.setItem("token", data.createGuest.token);
  return data.createGuest.token;
}

async function launch(): Promise<ApolloClient> {
  const client = openConnection(device, (await device.storage.getItem("token")) ?? (await signUp()));
  await restore(client, device.storage);
  return client;
}

async function listGames(client: ApolloClient): Promise<void> {
  try {
    await catchUp(client, device.storage);
  } catch (error) {
    const refusal = refusalIn(error);
    console.log(refusal ? `${refusal.code}: ${refusal.userMessage}` : "Offline");
  }
  for (const game of readGames(client.cache)) console.log(`${game.id} ${game.status} ${game.version}`);
}

async function openPush(client: ApolloClient, push: PushData): Promise<void> {
  const destination = routePush(push);
  const id = destination.screen === "game" && destination.id;
  if (id) await refreshGame(client, id);
  const game = id ? client.readQuery({ query: OneGameDocument, variables: { id } })?.game : undefined;
  console.log(JSON.stringify({ ...destination, version: game?.version }));
}

const client = await launch();
if (command === "play") await play(client, device);
if (command === "games") await listGames(client);
if (command === "push") for (const push of pushes) await openPush(client, JSON.parse(push));
