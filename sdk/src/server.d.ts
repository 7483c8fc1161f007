// The types of the server API, for a studio's own server: `import type { ServerEvent } from "ohno-client/server"`.

import type { BotLevel, CancelReason, EndReason, ReportReason, SeatStatus } from "./generated/schema.js";
import type { Event, Events, StudioGame, StudioGames } from "./generated/server-schema.js";

export type * from "./generated/server-schema.js";

/** A player in an event. */
export interface PlayerIds {
  player_id: string;
  /** Null for a player who is not yours, or who no longer exists. */
  external_id: string | null;
  /** Only a child has this: the ids of those of their guardians who are your users. */
  guardian_external_ids?: string[];
}

/** A seat in an event. A bot's has no `player_id`. */
export type EventSeat = Omit<PlayerIds, "player_id"> & { seat: number; player_id: string | null; bot: BotLevel | null };

interface Dealt<Seat = EventSeat> {
  game_id: string;
  season_id: string | null;
  quick: boolean;
  seats: Seat[];
}

/** The `data` of each type of event. */
export interface EventData {
  "player.created": PlayerIds;
  "player.deleted": PlayerIds;
  "player.merged": PlayerIds & { guest_id: string };
  "game.started": Dealt;
  "game.finished": Dealt<EventSeat & { score: number; status: SeatStatus }> & {
    winner_seat: number;
    reason: EndReason;
  };
  "game.cancelled": Dealt & { started: boolean; reason: CancelReason };
  "season.finished": {
    season_id: string;
    group_id: string;
    standings: Array<PlayerIds & { rank: number; stars: number; score: number; games: number; wins: number }>;
  };
  "report.filed": PlayerIds & { report_id: string; reason: ReportReason; game_id: string | null };
  "webhook.test": Record<string, never>;
}

type Typed<Base, Type extends keyof EventData> = {
  [Each in Type]: Omit<Base, "type" | "data"> & { type: Each; data: EventData[Each] };
}[Type];

/** An event of the feed or of a webhook. Switch on `type`, and skip the types that you do not know. */
export type ServerEvent = Typed<Event, keyof EventData>;
/** The reply of `GET /events`. */
export type EventPage = Omit<Events, "items"> & { items: ServerEvent[] };
/** The reply of `GET /players/{external_id}/games`. */
export type GamePage = Omit<StudioGames, "items"> & {
  items: Array<Typed<StudioGame, "game.started" | "game.finished" | "game.cancelled">>;
};
