// Signing in by a mailed code, or by one that was given out, as to a store's reviewer.

import { useProfile } from "ohno-client/react";
import { useState } from "react";
import { useClient } from "../client";
import { goHome } from "../navigation";
import { Button, Field, Screen, Words } from "../ui";

export function SignIn() {
  const ohno = useClient();
  const profile = useProfile(ohno);
  const [email, setEmail] = useState("");
  const [code, setCode] = useState("");
  const [given, setGiven] = useState("");
  const [sent, setSent] = useState<{ isGuest: boolean } | null>(null);
  async function start() {
    const isKnown = profile && ohno.status.get().connection !== "wrongService";
    const isGuest = isKnown ? (await ohno.api.account()).isGuest : false;
    await ohno.api.startEmailLogin({ email }, { as: null });
    setSent({ isGuest });
  }
  // A merge cannot be undone, so a guest is asked.
  const confirm = (merge: boolean) => () => ohno.signIn("confirmEmailLogin", { email, code }, { merge }).then(goHome);
  if (!sent)
    return (
      <Screen title="Sign in">
        <Words>For grown-ups. Keep your games on any device. There is no password.</Words>
        <Field label="Email address" inputMode="email" autoComplete="email" value={email} onChangeText={setEmail} />
        <Button kind="primary" title="Mail me a code" onPress={start} />
        <Field label="Or a pairing code" autoCapitalize="characters" value={given} onChangeText={setGiven} />
        <Button
          title="Pair this device"
          onPress={() => ohno.signIn("pairDevice", { code: given }, { merge: false }).then(goHome)}
        />
      </Screen>
    );
  return (
    <Screen title="Check your mail">
      <Words>We mailed a code to {email}.</Words>
      <Field label="The code" inputMode="numeric" autoComplete="one-time-code" value={code} onChangeText={setCode} />
      {sent.isGuest && <Words>Keeping the games moves them to this account for good.</Words>}
      {sent.isGuest && (
        <Button kind="primary" title={`I am ${profile?.displayName}: keep my games`} onPress={confirm(true)} />
      )}
      <Button title={sent.isGuest ? "I am someone else" : "Sign in"} onPress={confirm(false)} />
      <Button title="Start again" onPress={() => setSent(null)} />
    </Screen>
  );
}
