// The table: tap a card, and then what to do with it. The app knows no rules, and offers `legalMoves`.

import type { Card, Game, Move, Seat, TableState } from "ohno-client";
import { useServerNow } from "ohno-client/react";
import { useState } from "react";
import { useClient } from "../client";
import { Button, Panel, Picture, Row, Screen, Words } from "../ui";
import { cardName, seatName, standing, timeLeft } from "../words";

type Props = TableState & { game: Game; told: string; play: (move: Move) => unknown };

const cardOf = (move: Move) => (move.type === "OH_NO" ? "OH_NO" : move.card);

function moveName(game: Game, { type, targetSeat, card }: Move): string {
  if (targetSeat === null || card === null) return "Draw a card";
  const whom = seatName(game, targetSeat);
  return type === "ASK" ? `Ask ${whom} for ${cardName(card)} cards` : `Cover the ${cardName(card)} set of ${whom}`;
}

const SeatView = ({ game, seat }: { game: Game; seat: Seat }) => (
  <Panel>
    <Row>
      <Picture of={`avatars/${seat.picture}`} />
      <Words>
        {seatName(game, seat.seat)} · {seat.handCount} cards · score {seat.points}
      </Words>
      {seat.sets.map(({ card, covered }) => (
        <Picture key={card} of={`cards/${covered ? "OH_NO" : card}`} />
      ))}
    </Row>
  </Panel>
);

export function TableView({ game, canPlay, sending, delay, told, play }: Props) {
  const ohno = useClient();
  const now = useServerNow(ohno, 10000);
  const [picked, pick] = useState<Card | null>(null);
  const moves = canPlay ? game.legalMoves : [];
  const counted = (card: Card) => game.hand.filter((each) => each === card).length;
  function choose(move: Move) {
    pick(null);
    play(move);
  }
  return (
    <Screen title={sending ? "Sending your move…" : standing(game)}>
      {delay && <Words>{delay.userMessage}</Words>}
      {game.seats.map((seat) => (
        <SeatView key={seat.id} game={game} seat={seat} />
      ))}
      <Words>
        {game.pileCount} in the pile{game.deadline && ` · ${timeLeft(game.deadline, now)}`}
      </Words>
      <Words>{told}</Words>
      <Row>
        {[...new Set(game.hand)].sort().map((card) => (
          <Button
            key={card}
            kind={card === picked ? "picked" : "card"}
            pictures={[`cards/${card}`]}
            title={`× ${counted(card)}`}
            label={`Card: ${counted(card)} ${cardName(card)}`}
            disabled={!moves.some((move) => cardOf(move) === card)}
            onPress={() => pick(card)}
          />
        ))}
      </Row>
      {moves
        .filter((move) => move.type === "DRAW" || cardOf(move) === picked)
        .map((move) => (
          <Button key={JSON.stringify(move)} kind="primary" title={moveName(game, move)} onPress={() => choose(move)} />
        ))}
      {game.seats[game.mySeat ?? 0].status === "AWAY" && (
        <Button
          kind="primary"
          title="Take my seat back from the bot"
          onPress={() => ohno.enqueue("returnToGame", { gameId: game.id })}
        />
      )}
    </Screen>
  );
}
