// The package's types: those of its exports, and those of the schema.

export type { AppTypes } from "./app-types.js";
export type { Client } from "./client-interface.js";
export type * from "./generated/schema.js";
export * from "./index.js";
export type { Profiles } from "./profiles.js";
export type { SeasonWatch } from "./season.js";
export type { Store, WritableStore } from "./store.js";
export type { Table } from "./table.js";
export type {
  Api,
  CallOptions,
  ClientOptions,
  Connection,
  Destination,
  Effort,
  ErrorCode,
  HomeState,
  LeavingReason,
  Loan,
  Profile,
  ProfilesState,
  Refused,
  SeasonOptions,
  SeasonState,
  Status,
  Storage,
  TableOptions,
  TableRecap,
  TableState,
  Unsent,
  WatchOptions,
  WatchState,
} from "./types.js";
export type { Values } from "./values.js";
export type { Watch } from "./watch.js";
