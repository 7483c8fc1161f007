// The list of my groups.

import { t } from "../language.js";
import { selections } from "../sdk/index.js";
import { html, useQuery } from "../ui.js";
import { Icon, Sign } from "./frame.js";
import { noteSize, useGroupNews } from "./group-news.js";

/** @import { Group } from "../sdk/index.js" */

const GROUPS = `query Groups($groupsAfter: String) { groups(first: 200, after: $groupsAfter) { pageInfo { hasNextPage endCursor } nodes ${selections.Group} } }`;

/** @param {Group} group */
function standing({ status, askedCount, memberCount }) {
  if (status === "ASKED") return t`Waiting to be let in`;
  if (askedCount) return t`${askedCount} asks to join|${askedCount} ask to join`;
  return t`${memberCount} member|${memberCount} members`;
}

/** @param {Group} group */
const row = (group) => html`
  <li key=${group.id}>
    <a class="game-row" href="#/groups/${group.id}">
      <span class="avatar plain"><${Sign} of=${group.pupilCount ? "SCHOOL" : "STAR"} /></span>
      <span class="grow"><b class="typed">${group.name}</b><small>${standing(group)}</small></span>
      <${Icon} name="next" />
    </a>
  </li>`;

export function MyGroups() {
  const { data, reload } = /** @type {any} */ (useQuery(GROUPS));
  data?.groups.nodes.forEach(noteSize);
  useGroupNews(reload);
  return (
    data?.groups.nodes.length > 0 &&
    html`<section class="stack"><h2>${t`My groups`}</h2><ul class="list">${data.groups.nodes.map(row)}</ul></section>`
  );
}
