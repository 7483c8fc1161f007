// The choice between the quick game and the full one. A child who cannot read sees few animals, or many.

import { View } from "react-native";
import { Button, styles } from "../ui";

const LENGTHS = [
  { isQuick: true, title: "Quick game", cards: ["BEAR", "FOX"] },
  { isQuick: false, title: "Full game", cards: ["BEAR", "FOX", "OWL", "PANDA", "ZEBRA"] },
];

export const GameLength = ({ quick, onChange }: { quick: boolean; onChange: (quick: boolean) => void }) => (
  <View role="radiogroup" aria-label="How long a game" style={styles.row}>
    {LENGTHS.map(({ isQuick, title, cards }) => (
      <Button
        key={title}
        title={title}
        kind={isQuick === quick ? "picked" : "card"}
        checked={isQuick === quick}
        pictures={cards.map((card) => `cards/${card}`)}
        onPress={() => onChange(isQuick)}
      />
    ))}
  </View>
);
