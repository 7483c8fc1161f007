// Moves that have no answer yet. Each is stored with its key before it is sent, so a restart plays it once.
import type { ApolloClient } from "@apollo/client";
import { type MoveInput, SendMoveDocument } from "../generated/graphql.js";
import { backOff } from "./backoff.js";
import { storeGame } from "./cache.js";
import { type Device, load, save } from "./device.js";
import { type Refusal, refusalIn } from "./errors.js";

export interface QueuedMove {
  gameId: string;
  version: number;
  move: MoveInput;
  key: string;
}

type OnRefused = (move: QueuedMove, refusal: Refusal) => void;

export class MoveQueue {
  private sending: Promise<void> = Promise.resolve();

  private constructor(
    private readonly client: ApolloClient,
    private readonly device: Device,
    private readonly onRefused: OnRefused,
    private waiting: QueuedMove[],
  ) {}

  /** Call `flush` next, to send what the last run left. */
  static async open(client: ApolloClient, device: Device, onRefused: OnRefused): Promise<MoveQueue> {
    return new MoveQueue(client, device, onRefused, (await load<QueuedMove[]>(device.storage, "moves")) ?? []);
  }

  /** Resolves once the move has been played or refused. A second tap at the same version adds nothing. */
  async play(game: { id: string; version: number }, { type, targetSeat, card }: MoveInput): Promise<void> {
    if (!this.waiting.some((each) => each.gameId === game.id && each.version === game.version)) {
      const move = { type, targetSeat, card };
      await this.keep([
        ...this.waiting,
        { gameId: game.id, version: game.version, move, key: this.device.randomUUID() },
      ]);
    }
    await this.flush();
  }

  /** Resolves once nothing waits, however long the phone is offline. */
  flush(): Promise<void> {
    const sendAll = () => this.sendAll();
    this.sending = this.sending.then(sendAll, sendAll);
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    while (this.waiting.length > 0) {
      const [first] = this.waiting;
      const refusal = await this.send(first);
      await this.keep(this.waiting.filter((each) => each !== first));
      if (refusal) this.onRefused(first, refusal);
    }
  }

  private async send(variables: QueuedMove): Promise<Refusal | undefined> {
    for (let failures = 0; ; failures++) {
      try {
        const { data } = await this.client.mutate({ mutation: SendMoveDocument, variables, fetchPolicy: "no-cache" });
        if (data) storeGame(this.client.cache, data.makeMove.game);
        return undefined;
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal) return refusal;
        await backOff(failures);
      }
    }
  }

  private keep(moves: QueuedMove[]): Promise<void> {
    this.waiting = moves;
    return save(this.device.storage, "moves", moves);
  }
}
