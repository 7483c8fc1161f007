// One game: its lobby, its recap, its table or its result.

import type { Action, Game } from "ohno-client";
import { useTable } from "ohno-client/react";
import { useState } from "react";
import { Share } from "react-native";
import { useClient } from "../client";
import { goHome, openGame } from "../navigation";
import { Button, Panel, Picture, Row, Screen, Words } from "../ui";
import { seatName, sentence, standing } from "../words";
import { TableView } from "./Table";

const ACTION_MS = 700;

const story = (game: Game, { events }: Action) => events.flatMap((event) => sentence(game, event) ?? []).join(". ");

function Lobby({ game }: { game: Game }) {
  const { api } = useClient();
  const link = game.inviteUrl;
  return (
    <Screen title="Waiting for players">
      <Words>{standing(game)}</Words>
      {link && (
        <Panel>
          <Words>{link}</Words>
          <Button
            kind="primary"
            title="Share the link"
            onPress={() => Share.share({ message: `Come and play Oh NO! ${link}` })}
          />
        </Panel>
      )}
      <Button title="Leave this game" onPress={() => api.leaveGame({ gameId: game.id }).then(goHome)} />
    </Screen>
  );
}

function Result({ game }: { game: Game }) {
  const { api } = useClient();
  return (
    <Screen title="Game over">
      <Words>{standing(game)}</Words>
      {game.result?.scores.map((score, seat) => (
        <Row key={game.seats[seat].id}>
          <Picture of={`avatars/${game.seats[seat].picture}`} />
          <Words>
            {seatName(game, seat)}: {score}
          </Words>
        </Row>
      ))}
      {game.result && (
        <Button kind="primary" title="Play again" onPress={() => api.rematch({ gameId: game.id }).then(openGame)} />
      )}
    </Screen>
  );
}

export function GameScreen({ id }: { id: string }) {
  const [told, setTold] = useState("");
  const table = useTable(useClient(), id, {
    // Put your animations here. The next action waits for this one.
    async onAction(action, before) {
      if (!action.move) return;
      setTold(story(before, action));
      await new Promise((resolve) => setTimeout(resolve, ACTION_MS));
    },
  });
  const { game, recap, error } = table;
  if (error || !game)
    return (
      <Screen title="Game">
        <Words>{error?.userMessage ?? "Loading…"}</Words>
      </Screen>
    );
  if (recap)
    return (
      <Screen title="While you were away">
        {recap.actions
          .filter(({ move }) => move)
          .map((action) => (
            <Words key={action.number}>{story(game, action)}</Words>
          ))}
        {recap.nudges.map((nudge) => (
          <Words key={nudge.id}>👉 {nudge.body}</Words>
        ))}
        {recap.reactions.map(({ id, seat, emote }) => (
          <Words key={id}>
            {seatName(game, seat)}: {emote.replace("_", " ")}!
          </Words>
        ))}
        <Button kind="primary" title="Carry on" onPress={table.dismissRecap} />
      </Screen>
    );
  if (game.status === "WAITING") return <Lobby game={game} />;
  return game.status === "ACTIVE" ? <TableView {...table} game={game} told={told} /> : <Result game={game} />;
}
