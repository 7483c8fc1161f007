// The client's documented members. They are declared here so that a browser does not download their comments.

import type { Operations, Update } from "./generated/schema.js";
import type { Profiles } from "./profiles.js";
import type { SeasonWatch } from "./season.js";
import type { Store } from "./store.js";
import type { Table } from "./table.js";
import type {
  Api,
  CallOptions,
  Destination,
  GameWrite,
  HomeState,
  Profile,
  Refused,
  SeasonOptions,
  SignInOperation,
  Status,
  TableOptions,
  WatchOptions,
} from "./types.js";
import type { Values } from "./values.js";
import type { Watch } from "./watch.js";

/** An app's client, from `createClient`. */
export interface Client {
  /** Who is signed in on this device. */
  profiles: Profiles;

  /** Your own values for each profile, such as preferences. They stay on this device, and leave it with the profile. */
  values: Values;

  /** The current profile's games, invitations and inbox. */
  home: Store<HomeState>;

  /** The connection, a storage that refuses writes, the operator's notice and the icon's badge. */
  status: Store<Status>;

  /** Every query and mutation, by its name in GraphQL. Each write gets an idempotency key. A game in a reply updates `home`. */
  api: Api;

  /** Run a GraphQL document of your own, and say as `Data` what it selects. A mutation gets an idempotency key. */
  query<Data = Record<string, unknown>, Variables extends object = object>(
    document: string,
    variables?: Variables,
    options?: CallOptions,
  ): Promise<Data>;

  /** Make a guest, with a suggested name unless one is given, and use their profile. */
  playAsGuest(about?: Partial<Operations["createGuest"]["args"]>, options?: { select?: boolean }): Promise<Profile>;

  /**
   * Run an operation that returns a token, and keep its profile. With `merge`, the current guest's games move to it for good.
   * Pass a pupil's login code to `pairDevice`. That signs out any other pupil on the device.
   * @param options With `select: false`, the current profile stays in use.
   */
  signIn<Name extends SignInOperation>(
    operation: Name,
    args: Operations[Name]["args"],
    options?: { merge?: boolean; select?: boolean },
  ): Promise<Profile>;

  /**
   * Take the current profile off this device at once, with all that is stored for it, and revoke its token.
   * With no network, the token is revoked later. A guest who is on no other device cannot sign in again.
   * @param options With `family`, everyone in `profiles.family()` is signed out.
   */
  signOut(options?: { family?: boolean }): Promise<void>;

  /** Revoke a token that belongs to no profile here. It is stored until that has been done. */
  revoke(held: Pick<Profile, "token" | "serviceId">): Promise<void>;

  /** Use a child's profile on this device, as their guardian. It is signed in again if its token has been revoked. */
  playAsChild(childId: string, options?: { select?: boolean }): Promise<Profile>;

  /** Delete the current player for good, with each child who has no other guardian, and take their profiles off this device. */
  deleteAccount(): Promise<void>;

  /** Follow one game as the current profile, until the table is closed or the profile changes. */
  openGame(id: string, options?: TableOptions): Table;

  /** Watch a game in which the current profile has no seat, until it is closed or the profile changes. `api.watchable` lists them. */
  watchGame(id: string, options?: WatchOptions): Watch;

  /** Follow a season's standings and tables as the current profile, until it is closed or the profile changes. */
  watchSeason(id: string, options?: SeasonOptions): SeasonWatch;

  /**
   * Store a write to a game, and send it in order until it is answered, even after a restart.
   * Returns its result, or null if it is refused. `onRefusal` gives the reason.
   * @param options Give `key` only for a write that has been sent before.
   */
  enqueue<Name extends GameWrite>(
    operation: Name,
    args: Operations[Name]["args"],
    options?: { as?: string; key?: string },
  ): Promise<Operations[Name]["result"] | null>;

  /** Return how many of a profile's queued writes have not been answered. Signing out drops them. */
  countUnsent(profileId: string): number;

  /** Call the listener for each queued write that is refused or given up. Returns a function that unsubscribes. */
  onRefusal(listener: (refused: Refused) => void): () => void;

  /**
   * Call the listener for each of the current profile's updates, once `home` has it. Returns a function that unsubscribes.
   * `live` is false for an update that was missed. An update with `caughtUp` means that anything may have changed.
   */
  onUpdate(listener: (update: Partial<Update>, live: boolean) => void): () => void;

  /** Return the server's time in milliseconds, to compare with a deadline. */
  serverNow(): number;

  /** Say whether the app is on the screen. While it is not, nothing is marked as seen. In a browser, the library finds out by itself. */
  setActive(active: boolean): void;

  /** Change the `language` option, for example after a switch of profile. */
  setLanguage(language: string): void;

  /** Reconnect and catch up now. Call it when the network is back, for a push, or in a background task. It never throws. */
  refresh(): Promise<void>;

  /** Read the profiles, their values and their queues from storage again. In a browser, the library does this by itself. */
  reload(): Promise<void>;

  /** Have a profile's pushes sent to this device. Call it at each launch, since push services renew their tokens. */
  registerPush(
    address: Omit<Operations["registerPushAddress"]["args"], "installationId">,
    options?: CallOptions,
  ): Promise<Operations["registerPushAddress"]["result"]>;

  /** Stop the current profile's pushes to this device. */
  unregisterPush(): Promise<void>;

  /**
   * Switch to the profile that a push or a link is for, mark its inbox entry read, and return where it leads.
   * If the result has `needs`, nothing was done: `signIn` means that the profile is not on the device,
   * and `grownUp` means that an adult must agree to leave a minor's profile.
   * @param destination From `routePush` or `routeLink`.
   * @param options Pass `grownUp` once a grown-up has shown that they hold the device.
   */
  open(destination: Destination, options?: { grownUp?: boolean }): Destination & { needs: "signIn" | "grownUp" | null };

  /** Say whether a displayed alert has been dealt with, given its `data`. Take such alerts down whenever `home` changes. */
  isDealtWith(data: Record<string, unknown>): boolean;

  /** Store the copy, and stop every request, socket and timer. Unsent moves are sent at the next start. */
  close(): Promise<void>;
}
