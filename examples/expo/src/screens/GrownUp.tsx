// The gate between a minor and what is for grown-ups. The sum keeps out a small child, and is no lock.

import { useState } from "react";
import { message } from "../navigation";
import { Button, Field, Screen, Words } from "../ui";

const NUMBERS = ["six", "seven", "eight", "nine"];

export function GrownUp({ onPassed }: { onPassed: () => unknown }) {
  const [[a, b]] = useState(() => [0, 1].map(() => Math.floor(Math.random() * NUMBERS.length)));
  const [typed, setTyped] = useState("");
  const answer = () => (Number(typed) === (a + 6) * (b + 6) ? onPassed() : message.set("That is not it."));
  return (
    <Screen title="Grown-ups only">
      <Words>{`What is ${NUMBERS[a]} times ${NUMBERS[b]}?`}</Words>
      <Field label="The answer" inputMode="numeric" onChangeText={setTyped} />
      <Button kind="primary" title="Continue" onPress={answer} />
    </Screen>
  );
}
