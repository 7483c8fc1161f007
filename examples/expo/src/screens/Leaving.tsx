// Signing out, which needs no network, and what the app says once a profile has left.

import type { Profile } from "ohno-client";
import { useStore } from "ohno-client/react";
import { useClient } from "../client";
import { goHome } from "../navigation";
import { Button, Screen, Words } from "../ui";

const WHY = {
  SIGNED_OUT: "A profile was signed out here.",
  PLAYER_DELETED: "A profile that was here has been deleted.",
  PLAYER_MERGED: "A guest’s games have moved to an account. Sign in to play on.",
};

export function WhoLeft() {
  const reason = useStore(useClient().profiles).left?.reason;
  return reason ? <Words>{WHY[reason]}</Words> : null;
}

export function SignOut({ profile: { displayName, isGuest, isChild } }: { profile: Profile }) {
  const ohno = useClient();
  const names = ohno.profiles.family().map((each) => each.displayName);
  const leave = (family: boolean) => () => Promise.all([ohno.signOut({ family }), goHome()]);
  const isKept = isChild || isGuest === false;
  return (
    <Screen title="Sign out?">
      <Words>{isKept ? "The games are kept." : "A guest’s games are lost, unless another device has them."}</Words>
      <Button title={`Sign out only ${displayName}`} onPress={leave(false)} />
      {names.length > 1 && <Button kind="primary" title={`Sign out ${names.join(", ")}`} onPress={leave(true)} />}
    </Screen>
  );
}
