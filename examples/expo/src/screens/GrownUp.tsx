// The gate between a minor and a grown-up's profile. The sum keeps out a small child, and is no lock.

import type { Destination } from "ohno-client";
import { useState } from "react";
import { useClient } from "../client";
import { follow, message } from "../navigation";
import { Button, Field, Screen, Words } from "../ui";

const NUMBERS = ["six", "seven", "eight", "nine"];

export function GrownUp({ destination }: { destination: Destination }) {
  const ohno = useClient();
  const [[a, b]] = useState(() => [0, 1].map(() => Math.floor(Math.random() * NUMBERS.length)));
  const [typed, setTyped] = useState("");
  const answer = () =>
    Number(typed) === (a + 6) * (b + 6) ? follow(ohno, destination, true) : message.set("That is not it.");
  return (
    <Screen title="Grown-ups only">
      <Words>{`What is ${NUMBERS[a]} times ${NUMBERS[b]}?`}</Words>
      <Field label="The answer" inputMode="numeric" onChangeText={setTyped} />
      <Button kind="primary" title="Continue" onPress={answer} />
    </Screen>
  );
}
