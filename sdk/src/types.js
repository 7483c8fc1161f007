// The types that apps see. This module has no code, so a browser that loads the library does not fetch it.

/** @import { AppFields } from "./app-types.js" */
/** @import { OhNoError } from "./errors.js" */
/** @import { Action, Avatar, Cheer, Game, Invitation, Me, Meta, MoveInput, Notification, Operations } from "./generated/schema.js" */
/** @import { Platform, Reaction, Recap, RefusalCode, Season, SignedIn, WatchedGame } from "./generated/schema.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} url The service's address, such as `https://play.example.com`.
 * @property {Storage} [storage] Where the library stores its data. The default is `localStorage` in a browser, and memory in Node.
 * @property {Storage} [secureStorage] Where the profiles and their tokens are kept, if not in `storage`.
 * @property {string} [storagePrefix] The prefix of every storage key. It is `ohno.` by default. Give each service its own.
 * @property {(count: number) => Uint8Array} [randomBytes] Returns secure random bytes, for idempotency keys. React Native needs it.
 * @property {string} [language] The app's language, for errors, and for a player who has none of their own.
 * @property {string} [timeZone] The device's time zone, for a player who has none of their own.
 * @property {Platform} [platform]
 * @property {string} [appVersion]
 * @property {string} [deviceName] The name that a guardian sees in the list of devices.
 * @property {number} [timeoutMs] How long a request or a socket may be silent. It is 10 seconds by default.
 * @property {boolean} [opensAGame] Set it when the app is launched to show a game. The first request then waits up to two seconds for `openGame`, and brings that game too.
 * @property {typeof fetch} [fetch]
 * @property {(new (url: string, protocol: string) => any) | null} [WebSocket] It is used to watch a game or a season. Without one, as in Node 20, those are polled.
 */

/** @typedef {RefusalCode | "OFFLINE" | "BORROWED" | "EXPIRED" | "WRONG_SERVICE"} ErrorCode */

/**
 * A key-value storage, such as `localStorage` or React Native's AsyncStorage.
 * @typedef {object} Storage
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem
 * @property {() => readonly string[] | Promise<readonly string[]>} [getAllKeys] With this, or with `key` and `length`, leftovers are removed at launch.
 * @property {(index: number) => string | null} [key]
 * @property {number} [length]
 */

/**
 * @typedef {object} CallOptions
 * @property {string | null} [as] The id of the profile to call as, or null to send no token. The default is the current profile.
 * @property {Effort} [effort] How often to try. The default is `briefly`.
 * @property {AbortSignal} [signal] Stops further tries.
 * @property {number} [timeoutMs]
 */

/**
 * How often a request is tried. `once` never retries, and `briefly` tries three times.
 * `patiently` tries until the service answers. `always` also keeps trying while the service has internal errors.
 * @typedef {"once" | "briefly" | "patiently" | "always"} Effort
 */

/**
 * @typedef {object} Status
 * @property {Connection} connection How the current profile is receiving updates.
 * @property {boolean} retrying Whether a request is waiting for another try.
 * @property {{ profileIds: string[] } | null} unsaved It is set while the storage refuses a write. It lists the profiles that the next launch would not have.
 * @property {string | null} notice The operator's notice. Show it as text.
 * @property {Meta | null} meta The service's limits, and the oldest app that it serves.
 * @property {number} badge The number for the app's icon: the games that wait for this device's profiles.
 */

/**
 * `wrongService` means that the profile's token is refused, and has not been revoked. The library keeps trying.
 * @typedef {"connecting" | "live" | "polling" | "offline" | "wrongService"} Connection
 */

/**
 * @typedef {object} HomeState
 * @property {boolean} ready Whether the lists have been loaded, from the device or from the service.
 * @property {Me | null} me
 * @property {Game[]} games The unfinished games, my turn first.
 * @property {Game[]} endedGames The 20 games that ended last.
 * @property {Invitation[]} invitations The open invitations, to me and from me.
 * @property {Notification[]} inbox The newest 100 entries.
 * @property {Reaction[]} unseenReactions Newest first.
 * @property {Cheer[]} unseenCheers From those who watch my games, newest first.
 * @property {number} badge How many games wait for my move.
 * @property {number} unreadNotifications
 * @property {OhNoError | null} error Why the service refuses to send updates, for example because the player is suspended.
 */

/**
 * @typedef {object} ProfileFields
 * @property {string} id The player's id.
 * @property {string} token
 * @property {string} [serviceId] The id of the service at which the token last worked. Only that service can revoke it.
 * @property {string} displayName
 * @property {Avatar} avatar
 * @property {boolean} isChild Whether it is a child's profile in a family.
 * @property {boolean} [isMinor] Whether it is a child, or a guest whose birth year says under 13. It is missing until the service has said.
 * @property {boolean} [isGuest] Whether it has no way to sign in. It is missing until the service has said.
 * @property {boolean} [isPupil] Whether it belongs to a class. A device holds one pupil at a time.
 * @property {boolean} [pushes] Whether this device is registered for its pushes.
 * @property {number} [returns] How often this token has left the device and been added again.
 * @property {string} [described] The installation id and device name that were last sent to the service.
 */

/** @typedef {ProfileFields & AppFields<"profile">} Profile */

/**
 * @typedef {object} StoredProfiles
 * @property {Profile[]} all
 * @property {string | null} currentId
 * @property {string[]} gone Checksums of the last tokens that left, so that another tab does not put them back.
 * @property {boolean} childLeft True from when a child's profile leaves this device until someone signs in.
 * @property {boolean} minorLeft Whether the profile that was last in use has left, and may have been a minor's.
 * @property {{ reason: LeavingReason | null, isChild: boolean } | null} left Why the last profile left, until the next switch or sign-in. It does not say who.
 */

/** @typedef {StoredProfiles & AppFields<"profiles"> & { loan: Loan | null }} ProfilesState */

/** @typedef {"SIGNED_OUT" | "PLAYER_DELETED" | "PLAYER_MERGED"} LeavingReason */

/**
 * A profile that is in use only to play one game round this device.
 * @typedef {object} Loan
 * @property {string} profileId
 * @property {string} gameId
 * @property {string | null} lenderId The profile that is in use again after `handBack`.
 */

/**
 * A write in the queue.
 * @typedef {object} Unsent
 * @property {string} key The idempotency key.
 * @property {string} profileId
 * @property {GameWrite} operation
 * @property {{ gameId: string } & Record<string, unknown>} args
 * @property {string} [position] For a move, a checksum of the table that it was made on.
 * @property {number} at When it was queued, by the device's clock.
 */

/** @typedef {Unsent & { error: OhNoError }} Refused */

/**
 * @typedef {object} Destination
 * @property {"game" | "watch" | "invitation" | "join" | "friends" | "family" | "inbox" | "account" | "group" | "joinGroup" | "card"} screen
 * @property {string | null} id The game's, the invitation's, the child's or the group's id, or the invite, join or login code.
 * @property {string | null} playerId The profile that it is for.
 * @property {string | null} notificationId The inbox entry that it tells of.
 */

/**
 * @typedef {object} TableState
 * @property {Game | null} game The table to show. It trails the service's while actions are being shown.
 * @property {TableRecap | null} recap What happened while the player was away. Show it, and call `dismissRecap`.
 * @property {boolean} canPlay Whether to offer `game.legalMoves`.
 * @property {boolean} confirmed False while `game` is only the stored copy.
 * @property {boolean} catchingUp Whether there are actions still to fetch or to show.
 * @property {MoveInput | null} sending My move, until it is answered.
 * @property {OhNoError | null} delay Why the move in `sending` has not been answered yet.
 * @property {OhNoError | null} error Why the game cannot be shown, such as `NOT_FOUND`.
 */

/** @typedef {Recap & { reactions: Reaction[], cheers: Cheer[], nudges: Notification[] }} TableRecap */

/**
 * @typedef {object} TableOptions
 * @property {(action: Action, before: Game) => unknown} [onAction] Show one action. The next waits for the promise that this gives.
 */

/**
 * @typedef {object} WatchState
 * @property {WatchedGame | null} game The table to show. It trails the service's while actions are being shown.
 * @property {Action[] | null} recap The moves since this profile last watched on this device. Show them, and call `dismissRecap`.
 * @property {OhNoError | null} error Why the game cannot be shown. It is `NOT_FOUND` once the right to watch has ended.
 */

/**
 * @typedef {object} WatchOptions
 * @property {(action: Action, before: WatchedGame) => unknown} [onAction] Show one action. The next waits for the promise that this gives.
 */

/**
 * @typedef {object} SeasonOptions
 * @property {boolean} [tables] False leaves `tables` empty, so that a screen of standings is not sent every move.
 */

/**
 * @typedef {object} SeasonState
 * @property {Season | null} season
 * @property {WatchedGame[]} tables The present round's games, or the last round's once the season is over.
 * @property {OhNoError | null} error Why it cannot be shown. It is `NOT_FOUND` once the player has left the group.
 */

/**
 * @template {keyof Operations} Name
 * @typedef {{} extends Operations[Name]["args"] ? [args?: Operations[Name]["args"], options?: CallOptions] : [args: Operations[Name]["args"], options?: CallOptions]} Arguments
 */

/** @typedef {{ [Name in keyof Operations]: (...given: Arguments<Name>) => Promise<Operations[Name]["result"]> }} Api */

/** @typedef {{ [Name in keyof Operations]: Operations[Name]["result"] extends SignedIn ? Name : never }[keyof Operations]} SignInOperation */

/** @typedef {{ [Name in keyof Operations]: Required<Operations[Name]["args"]> extends { gameId: unknown } ? Name : never }[keyof Operations]} GameWrite */

export {};
