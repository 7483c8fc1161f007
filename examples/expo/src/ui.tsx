// The few parts that every screen is made of.

import { Image } from "expo-image";
import { OhNoError } from "ohno-client";
import { type ReactNode, useRef } from "react";
import { Pressable, ScrollView, StyleSheet, Text, TextInput, type TextInputProps, View } from "react-native";
import { SERVICE } from "./client";
import { goHome, message } from "./navigation";

interface ButtonProps {
  title: string;
  label?: string;
  pictures?: string[];
  kind?: "plain" | "primary" | "card" | "picked";
  disabled?: boolean;
  /** Makes it one option of a choice. */
  checked?: boolean;
  onPress: () => unknown;
}

/** One of the service's pictures, such as `cards/FOX`. React Native's own `Image` cannot draw SVG. */
export const Picture = ({ of, size = 44 }: { of: string; size?: number }) => (
  <Image source={`${SERVICE}/pictures/${of}.svg`} contentFit="contain" alt="" style={{ width: size, height: size }} />
);

/** It ignores taps while its work is going on, and shows a refusal. */
export function Button({ title, label, pictures, kind = "plain", disabled, checked, onPress }: ButtonProps) {
  const busy = useRef(false);
  async function press() {
    if (busy.current) return;
    busy.current = true;
    try {
      await onPress();
    } catch (error) {
      message.set(error instanceof OhNoError ? error.userMessage : String(error));
    } finally {
      busy.current = false;
    }
  }
  const isCard = kind === "card" || kind === "picked";
  return (
    <Pressable
      role={checked === undefined ? "button" : "radio"}
      aria-checked={checked}
      aria-label={label}
      disabled={disabled}
      onPress={press}
      style={[styles.button, styles[kind], disabled && styles.faint]}
    >
      {pictures?.map((of) => (
        <Picture key={of} of={of} size={isCard && checked === undefined ? 64 : 36} />
      ))}
      <Text style={[styles.text, styles.shrinks, kind === "primary" && styles.light]}>{title}</Text>
    </Pressable>
  );
}

export const Screen = ({ title, back = true, children }: { title: string; back?: boolean; children?: ReactNode }) => (
  <ScrollView contentContainerStyle={styles.screen} keyboardShouldPersistTaps="handled">
    <Row>
      {back && <Button title="‹" label="Back" onPress={goHome} />}
      <Text role="heading" style={styles.title}>
        {title}
      </Text>
    </Row>
    {children}
  </ScrollView>
);

export const Panel = ({ children }: { children: ReactNode }) => <View style={styles.panel}>{children}</View>;
export const Row = ({ children }: { children: ReactNode }) => <View style={styles.row}>{children}</View>;
export const Words = ({ children }: { children: ReactNode }) => (
  <Text selectable style={styles.text}>
    {children}
  </Text>
);
export const Banner = ({ text }: { text: string | null | false }) =>
  text ? (
    <Text role="alert" style={[styles.text, styles.banner]}>
      {text}
    </Text>
  ) : null;
export const Field = ({ label, ...props }: TextInputProps & { label: string }) => (
  <TextInput
    aria-label={label}
    placeholder={label}
    autoCapitalize="none"
    style={[styles.button, styles.plain, styles.text]}
    {...props}
  />
);

export const styles = StyleSheet.create({
  app: { flex: 1, backgroundColor: "#fff6e6" },
  screen: { gap: 12, padding: 16, width: "100%", maxWidth: 640, alignSelf: "center" },
  panel: { gap: 8, padding: 12, borderRadius: 16, backgroundColor: "#d9f2e3" },
  row: { flexDirection: "row", flexWrap: "wrap", alignItems: "center", gap: 8 },
  title: { flex: 1, fontSize: 26, fontWeight: "700", color: "#2b2350" },
  text: { fontSize: 18, color: "#2b2350" },
  shrinks: { flexShrink: 1 },
  light: { color: "#ffffff", fontWeight: "700", textAlign: "center" },
  button: {
    minWidth: 48,
    minHeight: 48,
    flexDirection: "row",
    alignItems: "center",
    justifyContent: "center",
    gap: 6,
    paddingHorizontal: 14,
    borderRadius: 14,
    borderWidth: 2,
  },
  plain: { backgroundColor: "#ffffff", borderColor: "#e3d9c6" },
  primary: { backgroundColor: "#c9325a", borderColor: "#c9325a" },
  card: { height: 84, backgroundColor: "#ffffff", borderColor: "#2b2350" },
  picked: { height: 84, backgroundColor: "#ffe28a", borderColor: "#c9325a" },
  faint: { opacity: 0.55 },
  banner: { padding: 12, backgroundColor: "#ffe28a", textAlign: "center" },
});
