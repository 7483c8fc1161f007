// A newcomer's first screens. One tap makes a guest, and starts or joins a game.

import type { Client } from "ohno-client";
import { useProfile, useStore } from "ohno-client/react";
import { useState } from "react";
import { useClient } from "../client";
import { follow, goSignIn, mayBeMinor, openGame, place } from "../navigation";
import { Button, Field, Picture, Row, Screen, Words } from "../ui";
import { GameLength } from "./GameLength";
import { WhoLeft } from "./Leaving";
import { Links } from "./Links";

export const playBot = async (ohno: Client, quick: boolean) =>
  openGame(await ohno.api.createGame({ seats: 2, bots: ["EASY"], rules: { quick } }));

/** A guest who may be a child counts as one, or they would pass the gate. */
export const becomeGuest = (ohno: Client, displayName: string) =>
  ohno.playAsGuest({ displayName, birthYear: mayBeMinor(ohno) ? new Date(ohno.serverNow()).getUTCFullYear() : null });

export function OtherProfiles() {
  const ohno = useClient();
  const { all, currentId } = useStore(ohno.profiles);
  return all
    .filter(({ id }) => id !== currentId)
    .map(({ id, avatar, displayName }) => (
      <Button
        key={id}
        pictures={[`avatars/${avatar}`]}
        title={`Play as ${displayName}`}
        onPress={() => follow(ohno, { screen: "inbox", id: null, playerId: id, notificationId: null })}
      />
    ));
}

export function Welcome() {
  const ohno = useClient();
  const [displayName, setName] = useState("");
  const [quick, setQuick] = useState(true);
  return (
    <Screen title="Oh NO!" back={false}>
      <Row>
        {["FOX", "OH_NO", "FROG"].map((card) => (
          <Picture key={card} of={`cards/${card}`} size={88} />
        ))}
      </Row>
      <Words>Collect the animals. Dodge the Oh NO!</Words>
      <WhoLeft />
      <Field label="Your name, if you like" onChangeText={setName} autoCapitalize="words" />
      <GameLength quick={quick} onChange={setQuick} />
      <Button
        kind="primary"
        title="Play now"
        onPress={() => becomeGuest(ohno, displayName).then(() => playBot(ohno, quick))}
      />
      <Button title="I have an invite" onPress={() => place.set({ screen: "join", id: "" })} />
      <Button title="Sign in" onPress={() => goSignIn(ohno)} />
      <OtherProfiles />
      <Links />
    </Screen>
  );
}

/** The service takes a code, or a whole link. */
export function Join({ code }: { code: string }) {
  const ohno = useClient();
  const profile = useProfile(ohno);
  const [displayName, setName] = useState("");
  const [typed, setTyped] = useState("");
  async function join() {
    if (!profile) await becomeGuest(ohno, displayName);
    openGame(await ohno.api.joinGame({ inviteCode: code || typed }));
  }
  return (
    <Screen title={code ? "You are invited!" : "Join a game"}>
      {!code && <Field label="Invite code or link" onChangeText={setTyped} />}
      {!profile && <Field label="Your name, if you like" onChangeText={setName} autoCapitalize="words" />}
      <Button kind="primary" title="Take a seat" onPress={join} />
    </Screen>
  );
}
