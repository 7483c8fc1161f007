// The app's start, and what surrounds every screen.

import { addEventListener, getInitialURL } from "expo-linking";
import { type Client, routeLink } from "ohno-client";
import { useProfile, useStore } from "ohno-client/react";
import { useEffect } from "react";
import { BackHandler, Platform } from "react-native";
import { SafeAreaProvider, SafeAreaView } from "react-native-safe-area-context";
import { ClientContext, started, useClient } from "./client";
import { follow, goHome, message, place } from "./navigation";
import { handlePushes } from "./pushes";
import { GameScreen } from "./screens/Game";
import { GrownUp } from "./screens/GrownUp";
import { Home } from "./screens/Home";
import { SignOut } from "./screens/Leaving";
import { SignIn } from "./screens/SignIn";
import { Join, Welcome } from "./screens/Welcome";
import { Banner, styles } from "./ui";

function listen(ohno: Client): () => void {
  const openLink = (url: string | null) => {
    const destination = routeLink(url ?? "");
    if (destination) follow(ohno, destination);
  };
  const back = () => {
    const wasAway = place.get().screen !== "home";
    goHome();
    return wasAway;
  };
  getInitialURL().then(openLink);
  const links = addEventListener("url", ({ url }) => Platform.OS !== "web" && openLink(url));
  const backs = Platform.OS === "android" ? BackHandler.addEventListener("hardwareBackPress", back) : null;
  const stops = [handlePushes(ohno), ohno.onRefusal(({ error }) => message.set(error.userMessage))];
  return () => {
    links.remove();
    backs?.remove();
    for (const stop of stops) stop();
  };
}

function CurrentScreen() {
  const [here, profile] = [useStore(place), useProfile(useClient())];
  if (here.screen === "signIn") return <SignIn />;
  if (here.screen === "join") return <Join code={here.id} />;
  if (here.screen === "grownUp") return <GrownUp onPassed={here.onPassed} />;
  if (!profile) return <Welcome />;
  if (here.screen === "signOut") return <SignOut profile={profile} />;
  return here.screen === "game" ? <GameScreen key={profile.id + here.id} id={here.id} /> : <Home profile={profile} />;
}

function Banners() {
  const ohno = useClient();
  const { connection, retrying, unsaved, notice } = useStore(ohno.status);
  const lost = unsaved?.profileIds.map((id) => ohno.profiles.find(id)?.displayName).join(", ");
  const storageWords = lost
    ? `This device cannot remember ${lost}. A guest’s games are lost when the app closes.`
    : "This device cannot save. A move that has not been sent is lost when the app closes.";
  return (
    <>
      {connection === "wrongService" ? (
        <Banner text="We can’t reach the right service. Your profile and moves stay here, and the app keeps trying." />
      ) : (
        <Banner text={(retrying || connection === "offline") && "Reconnecting… Your game is safe."} />
      )}
      <Banner text={unsaved && storageWords} />
      <Banner text={notice} />
    </>
  );
}

export function App() {
  const { ohno, hasFailed } = useStore(started);
  const said = useStore(message);
  useEffect(() => (ohno ? listen(ohno) : undefined), [ohno]);
  useEffect(() => {
    const timer = said && ohno ? setTimeout(() => message.set(null), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [said, ohno]);
  return (
    <SafeAreaProvider>
      <SafeAreaView style={styles.app}>
        {ohno && (
          <ClientContext value={ohno}>
            <Banners />
            <CurrentScreen />
          </ClientContext>
        )}
        <Banner text={hasFailed ? "This phone’s storage cannot be read yet. Trying again…" : said} />
      </SafeAreaView>
    </SafeAreaProvider>
  );
}
