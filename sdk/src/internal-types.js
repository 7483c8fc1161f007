// The types that the library's modules share. This module has no code, so a browser does not fetch it.

/** @import { Badge } from "./badge.js" */
/** @import { Copy } from "./copy.js" */
/** @import { OhNoError } from "./errors.js" */
/** @import { Follower } from "./follower.js" */
/** @import { Account, Action, Cheer, Game, Invitation, Me, Meta, Notification, OpenGame, Reaction, Sync, Update } from "./generated/schema.js" */
/** @import { Settings } from "./options.js" */
/** @import { Profiles } from "./profiles.js" */
/** @import { Queue } from "./queue.js" */
/** @import { Requests } from "./requests.js" */
/** @import { Revocations } from "./revocations.js" */
/** @import { JsonStorage } from "./storage.js" */
/** @import { Store, WritableStore } from "./store.js" */
/** @import { Transport } from "./transport.js" */
/** @import { Connection, Effort, Unsent } from "./types.js" */

/**
 * @typedef {object} RequestOptions
 * @property {() => string | null | undefined} token Returns the token. It is called before each try.
 * @property {Effort} effort
 * @property {string} [key] The idempotency key.
 * @property {boolean} [outlivesProfile] Whether the token is that of a profile which has left.
 * @property {string} [serviceId] The service that gave such a token.
 * @property {number} [mostFaults] After this many internal errors, it is given up.
 * @property {AbortSignal} [signal] Stops further tries.
 * @property {AbortSignal} [cancel] Hangs up on the present try.
 * @property {Record<string, string>} [headers]
 * @property {(headers: Headers) => void} [onHeaders] Gets the headers of a reply that is no refusal.
 * @property {number} [timeoutMs]
 * @property {(error: OhNoError) => void} [onRetry]
 */

/** @typedef {(reply: any) => { data?: any, message?: string, about?: any }} ReadReply */

/** @typedef {{ id: string, resolve: (table: OpenGame | null) => void, reject: (error: OhNoError) => void, onRetry: () => void }} TableReader */

/** @typedef {(entry: Unsent, owner: () => string, options: { isFresh: boolean, signal: AbortSignal, onRetry: (error: OhNoError) => void }) => Promise<unknown>} Send */

/**
 * @typedef {object} FollowerContext
 * @property {Settings} settings
 * @property {Transport} transport
 * @property {Store<boolean>} active
 * @property {(reply: Sync, meta: Meta | null, isFirst: boolean) => void} onSync `isFirst` holds after a start or an outage.
 * @property {(read: { me: Me, account: Account, meta: Meta }) => void} onAccount
 * @property {(update: Partial<Update>, live: boolean) => void} onUpdate
 */

/**
 * @typedef {object} SocketListener
 * @property {() => object} begin Gives the subscription's variables, once the socket is open.
 * @property {(data: any) => void} next
 * @property {(spreadMs: number, closedByServer: boolean) => void} ended Called when the socket ends.
 *   `spreadMs` is how widely a busy server wants reconnections spread. `closedByServer` is false after a timeout.
 */

/** @typedef {{ type: string, reply: any, profileId: string | null, isWrite: boolean, isUnheard?: boolean }} Reply */

/**
 * The copy as it is stored on the device.
 * @typedef {object} Contents
 * @property {string | null} token
 * @property {string} shape A checksum of the fields that the library knew. If that changes, the copy is read again.
 * @property {number} readAt
 * @property {Me | null} me
 * @property {Meta | null} meta
 * @property {Game[]} games
 * @property {string[]} order
 * @property {Invitation[]} invitations
 * @property {Notification[]} inbox
 * @property {Reaction[]} reactions
 * @property {Cheer[]} cheers
 * @property {Record<string, number>} watched By game, the last action that has been shown to a watcher.
 * @property {number} unread
 */

/** @typedef {{ game?: Game, actions?: Action[], goneGameId?: string, replaced?: boolean, rewound?: boolean, cleared?: boolean }} GameChange */

/**
 * One profile's copy and connection, and the calls that an open game makes as that profile.
 * @typedef {object} Session
 * @property {string} profileId
 * @property {string} token
 * @property {Copy} copy
 * @property {Follower} follower
 * @property {Queue} queue
 * @property {Store<boolean>} active
 * @property {WritableStore<boolean>} ended
 * @property {Set<string>} opened The inbox entries that were marked read by a tap on their alert, and that no recap has shown.
 * @property {(name: string, args: Record<string, unknown>, effort?: Effort) => Promise<any>} call
 * @property {(name: Unsent["operation"], args: Unsent["args"], game: Game) => Promise<unknown>} enqueue
 * @property {(query: string, variables: object, options: Partial<RequestOptions>) => Promise<any>} read
 * @property {(query: string, on: SocketListener) => (() => void) | null} listen
 */

/**
 * @typedef {object} SessionsContext
 * @property {JsonStorage} storage
 * @property {Requests} requests
 * @property {Profiles} profiles
 * @property {Queue} queue
 * @property {Badge} badge
 * @property {(profileId: string, name: Unsent["operation"], args: Unsent["args"], game: Game) => Promise<unknown>} enqueue
 * @property {(connection: Connection) => void} onConnection
 * @property {(profileId: string, read: { me: Me, account: Account, meta: Meta }) => void} onAccount
 * @property {(profileId: string, reply: Sync, meta: Meta | null, isFirst: boolean) => void} onSync
 */

/**
 * @typedef {object} AccountsContext
 * @property {Settings} settings
 * @property {Transport} transport
 * @property {Requests} requests
 * @property {Profiles} profiles
 * @property {Revocations} revocations
 * @property {() => void} onSignIn
 */

/**
 * @typedef {object} BadgeContext
 * @property {Requests} requests
 * @property {Profiles} profiles
 * @property {AbortSignal} closed
 * @property {() => string | undefined} currentId
 * @property {(total: number) => void} onTotal
 */

/**
 * @typedef {object} DeviceContext
 * @property {Settings} settings
 * @property {JsonStorage} storage
 * @property {Requests} requests
 * @property {Profiles} profiles
 * @property {AbortSignal} closed
 */

/**
 * @typedef {object} RequestsContext
 * @property {Settings} settings
 * @property {Transport} transport
 * @property {Profiles} profiles
 * @property {() => string} newKey
 * @property {(profileId: string | null, gameId: string) => Record<string, string>} headersOfMove
 * @property {(reply: Reply) => void} onReply
 */

export {};
