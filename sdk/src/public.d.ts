// The package's types: those of its exports, and those of the schema.

export type { Api, CallOptions, Client, Status } from "./client.js";
export type { HomeState } from "./copy.js";
export type { Connection } from "./follower.js";
export type * from "./generated/schema.js";
export * from "./index.js";
export type { Storage } from "./kept.js";
export type { Destination } from "./links.js";
export type { ClientOptions } from "./options.js";
export type { Profile, Profiles, ProfilesState } from "./profiles.js";
export type { Refused, Unsent } from "./queue.js";
export type { SeasonState, SeasonWatch } from "./season.js";
export type { Store, WritableStore } from "./store.js";
export type { Table, TableOptions, TableRecap, TableState } from "./table.js";
export type { Effort } from "./transport.js";
export type { Watch, WatchOptions, WatchState } from "./watch.js";
