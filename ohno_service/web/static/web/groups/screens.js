// Which of the groups' screens an address shows.

import { html } from "../ui.js";
import { Board } from "./board.js";
import { ByCard } from "./by-card.js";
import { LoginCards } from "./cards.js";
import { GroupPage } from "./group.js";
import { JoinGroup } from "./joining.js";
import { Members } from "./members.js";
import { NewGroup } from "./new-group.js";
import { AddPupils } from "./register.js";
import { SeasonPage } from "./season.js";

/** @type {Record<string, unknown>} */
const OF_A_GROUP = { members: Members, pupils: AddPupils, cards: LoginCards };

/** @param {{ screen: string, id?: string, part?: string }} place */
function screenFor({ screen, id, part = "" }) {
  if (screen === "card") return ByCard;
  if (!id) return NewGroup;
  if (screen === "join-group") return JoinGroup;
  if (screen === "seasons") return part === "tables" ? Board : SeasonPage;
  return Object.hasOwn(OF_A_GROUP, part) ? OF_A_GROUP[part] : GroupPage;
}

/** @param {{ screen: string, id?: string, part?: string }} props */
export const Screen = (props) => html`<${screenFor(props)} ...${props} />`;
