// My games and invitations. They come from the stored copy, so they are there at once, and offline.

import type { Game, Profile } from "ohno-client";
import { useHome, useStore } from "ohno-client/react";
import { useState } from "react";
import { useClient } from "../client";
import { forGrownUps, goHome, goSignIn, openGame, place } from "../navigation";
import { canPush, registerForPushes } from "../pushes";
import { Button, Panel, Row, Screen, Words } from "../ui";
import { seatName, standing } from "../words";
import { GameLength } from "./GameLength";
import { Links } from "./Links";
import { becomeGuest, OtherProfiles, playBot } from "./Welcome";

function GameRow({ game }: { game: Game }) {
  const others = game.seats.filter(({ seat }) => seat !== game.mySeat);
  const names = others.map((each) => seatName(game, each.seat)).join(", ");
  const title = `${names || "New game"} · ${standing(game)}`;
  const faces = others.map(({ picture }) => `avatars/${picture}`);
  return (
    <Button pictures={faces} kind={game.myTurn ? "primary" : "plain"} title={title} onPress={() => openGame(game)} />
  );
}

export function Home({ profile }: { profile: Profile }) {
  const ohno = useClient();
  const { ready, games, endedGames, invitations, error } = useHome(ohno);
  const isWrongService = useStore(ohno.status).connection === "wrongService";
  const [deleting, setDeleting] = useState(false);
  const [chosen, setQuick] = useState<boolean | null>(null);
  // A first game is quick. After that, the choice starts as it was in the latest game.
  const [latest] = [...games, ...endedGames].sort((one, other) => other.createdAt.localeCompare(one.createdAt));
  const quick = chosen ?? latest?.rules.quick ?? true;
  const invite = () => ohno.api.createGame({ seats: 2, rules: { quick } }).then(openGame);
  return (
    <Screen title={profile.displayName} back={false}>
      {(error || !ready) && <Words>{error?.userMessage ?? "Loading…"}</Words>}
      {invitations
        .filter(({ invitee }) => invitee.id === profile.id)
        .map(({ id: invitationId, inviter }) => (
          <Panel key={invitationId}>
            <Words>{inviter.displayName} wants to play</Words>
            <Row>
              <Button
                kind="primary"
                title="Accept"
                onPress={() => ohno.api.acceptInvitation({ invitationId }).then(openGame)}
              />
              <Button title="Decline" onPress={() => ohno.api.declineInvitation({ invitationId })} />
            </Row>
          </Panel>
        ))}
      {games.map((game) => (
        <GameRow key={game.id} game={game} />
      ))}
      <GameLength quick={quick} onChange={setQuick} />
      <Row>
        <Button title="🤖 Play a bot" onPress={() => playBot(ohno, quick)} />
        <Button title="💌 Invite someone" onPress={invite} />
        <Button title="🎟️ Join" onPress={() => place.set({ screen: "join", id: "" })} />
      </Row>
      {endedGames.slice(0, 5).map((game) => (
        <GameRow key={game.id} game={game} />
      ))}
      {canPush && !profile.pushes && (
        <Button title="🔔 Tell me when it’s my turn" onPress={() => registerForPushes(ohno, profile.id)} />
      )}
      {isWrongService && <Button title="Play as a new guest" onPress={() => becomeGuest(ohno, "")} />}
      <OtherProfiles />
      <Row>
        <Button title="Sign in" onPress={() => goSignIn(ohno)} />
        <Button title="Sign out" onPress={() => place.set({ screen: "signOut" })} />
        <Button title={deleting ? "No, keep it" : "Delete my account"} onPress={() => setDeleting(!deleting)} />
      </Row>
      {deleting && (
        <Button
          title="Yes, delete it for good, with each child and pupil who has no other adult"
          onPress={() => forGrownUps(ohno, () => ohno.deleteAccount().then(goHome))}
        />
      )}
      {!profile.isChild && <Links />}
    </Screen>
  );
}
