// The app's start: which screen an address shows, and what surrounds every screen.

import { t } from "./language.js";
import { companyOf, handBack } from "./game/company.js";
import { AroundTheTablet } from "./game/curtain.js";
import { GameScreen } from "./game/screen.js";
import { Watching } from "./game/watching.js";
import { clearAfterProfiles } from "./leaving.js";
import { api, ohno, profiles } from "./net/client.js";
import { installWorker, keepAlertsTrue, renewPushes } from "./net/push.js";
import { Toast } from "./parts/frame.js";
import { Gate } from "./parts/gate.js";
import { followLanguage } from "./parts/language-choice.js";
import { later } from "./parts/later.js";
import { FollowRounds } from "./parts/pupils.js";
import { Album } from "./parts/stickers.js";
import { Troubles } from "./parts/troubles.js";
import { go, route } from "./routes.js";
import { Home } from "./screens/home.js";
import { Switching, WhoIsPlaying } from "./screens/switching.js";
import { Together } from "./screens/together.js";
import { Welcome } from "./screens/welcome.js";
import { soundAfterATap } from "./sound.js";
import { refuse } from "./speech.js";
import { ignoreSecondTaps } from "./taps.js";
import { translated, watchForTranslator } from "./translated.js";
import { html, useCell, useEffect, useLayoutEffect, useState } from "./ui.js";
import { render } from "./vendor/preact.js";

const Child = later("screens/child.js", "Child");
const Devices = later("screens/devices.js", "Devices");
const Family = later("screens/family.js", "Family");
const ForSomeoneElse = later("screens/for-someone-else.js", "ForSomeoneElse");
const Friends = later("screens/friends.js", "Friends");
const GroupScreens = later("groups/screens.js", "Screen");
const HowToPlay = later("screens/how-to-play.js", "HowToPlay");
const Inbox = later("screens/inbox.js", "Inbox");
const Invitation = later("screens/invitation.js", "Invitation");
const Join = later("screens/join.js", "Join");
const NewGame = later("screens/new-game.js", "NewGame");
const Pair = later("screens/sign-in.js", "Pair");
const Replay = later("game/replay.js", "Replay");
const Settings = later("screens/settings.js", "Settings");
const SignIn = later("screens/sign-in.js", "SignIn");
const WrongService = later("screens/wrong-service.js", "WrongService");

const FOR_ANYONE = new Map([
  ["how-to-play", HowToPlay],
  ["sign-in", SignIn],
  ["pair", Pair],
  ["join", Join],
  ["together", Together],
  ["profiles", WhoIsPlaying],
  ["join-group", GroupScreens],
  ["card", GroupScreens],
]);
const FOR_PLAYERS = new Map([
  ["new", NewGame],
  ["settings", Settings],
  ["family", Family],
  ["devices", Devices],
  ["watch", Watching],
  ["friends", Friends],
  ["inbox", Inbox],
  ["invitations", Invitation],
  ["groups", GroupScreens],
  ["seasons", GroupScreens],
  ["stickers", Album],
  ["wrong-service", WrongService],
]);
const FOR_SEVERAL = [AroundTheTablet, ForSomeoneElse, Switching];
const NOT_FOR_PUPILS = ["sign-in", "join", "together", "new", "family", "devices", "friends"];
const OVERTAKEN = ["STALE_VERSION", "NOT_YOUR_TURN", "GAME_NOT_ACTIVE"];
const NOTICE_MS = 45000;

function screenFor({ screen, id, part, as }, profile) {
  if (as && as !== profile?.id) return profiles.get().all.some((each) => each.id === as) ? Switching : ForSomeoneElse;
  if (profile?.isPupil && NOT_FOR_PUPILS.includes(screen)) return Home;
  if (FOR_ANYONE.has(screen)) return FOR_ANYONE.get(screen);
  if (!profile) return profiles.get().all.length ? WhoIsPlaying : Welcome;
  if (screen === "games" && id) return part === "replay" ? Replay : companyOf(id).length > 1 ? AroundTheTablet : GameScreen;
  if (screen === "family" && id) return Child;
  return FOR_PLAYERS.get(screen) ?? Home;
}

/** A break that mends within a moment is not worth a word. */
function Banners({ signedIn }) {
  const { connection, retrying, notice } = useCell(ohno.status);
  const broken = retrying || connection === "offline";
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(broken), broken ? 700 : 0);
    return () => clearTimeout(timer);
  }, [broken]);
  useEffect(() => {
    if (broken || (signedIn && !ohno.home.get().error)) return; // Updates bring the notice.
    const timer = setInterval(() => document.hidden || api.meta({}, { as: null, effort: "once" }).catch(() => {}), NOTICE_MS);
    return () => clearInterval(timer);
  }, [broken, signedIn, connection]);
  return html`
    <div role="status">
      ${shown && connection !== "wrongService" && html`<p class="banner">${t`Reconnecting… Your game is safe.`}</p>`}
      <${Troubles} />
      ${notice && html`<p class="banner">${notice}</p>`}
    </div>`;
}

function App() {
  useCell(profiles);
  const [place, profile] = [useCell(route), profiles.current()];
  const owner = profiles.owner();
  useLayoutEffect(() => void (owner && renewPushes(owner)), [owner?.token]);
  // Once it has been obeyed, `?as=` goes, or it would undo a switch made in another tab.
  useEffect(() => {
    if (!place.as || place.as !== profile?.id) return;
    ohno.open({ screen: place.screen, id: place.id, playerId: place.as, notificationId: place.entry });
    go(place.path, { replace: true });
  }, [place, profile?.id]);
  const Screen = screenFor(place, profile);
  const borrowed = Screen !== AroundTheTablet && profiles.get().loan;
  useLayoutEffect(() => void (borrowed && handBack()));
  if (borrowed) return null;
  return html`
    <${Banners} signedIn=${Boolean(profile)} />
    <${Gate} ...${place} profile=${FOR_SEVERAL.includes(Screen) ? null : profile}>
      <${Screen} key="${profile?.id} ${place.path}" ...${place} profile=${profile} />
    <//>
    ${profile?.isPupil && profile === owner && html`<${FollowRounds} key=${profile.id} />`}
    <${Toast} />`;
}

// This came with the oldest Safari that the app is written for. Stopping here lets start.js explain, before a game breaks.
if (!Object.hasOwn) throw new Error("This browser is too old.");

const draw = () => render(html`<${App} key=${translated.get()} />`, document.getElementById("app"));
draw();
translated.subscribe(draw);
watchForTranslator();
ignoreSecondTaps();
soundAfterATap();
installWorker();
keepAlertsTrue();
clearAfterProfiles();
followLanguage();
ohno.onRefusal(({ error }) =>
  refuse(OVERTAKEN.includes(error.code) ? t`The game had moved on. Here it is now.` : error.userMessage),
);
