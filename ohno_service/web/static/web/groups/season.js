// A season: where it stands, and what an organiser can do about it.

import { t } from "../language.js";
import { api } from "../net/client.js";
import { Careful, Page, Panel, Sign, Waiting } from "../parts/frame.js";
import { ToMyTable } from "../parts/pupils.js";
import { html, useAct } from "../ui.js";
import { duration, playerName } from "../words.js";
import { isPlaying, WhoPlays } from "./attendance.js";
import { useGroup, useNow, useSeason } from "./reading.js";
import { Podium, Stars } from "./stars.js";

/** @import { Profile, Season } from "../sdk/index.js" */
/** @import { Act, Whole } from "./reading.js" */

/** @param {Season} season */
export const roundOf = ({ round, rounds }) => t`Round ${round} of ${rounds}`;

/** @param {{ season: Season }} props */
export function TimeLeft({ season: { roundEndsAt } }) {
  const now = useNow();
  return roundEndsAt && html`<span>${t`${duration((Date.parse(roundEndsAt) - now) / 1000)} left`}</span>`;
}

/**
 * The question goes when the round does, so a late yes cannot end the next one.
 * @param {{ season: Season, act: Act }} props
 */
export const EndRound = ({ season: { id, round }, act }) => html`
  <${Careful} key=${round} label=${t`End the round`} warning=${t`Bots play out what is left, and the results count.`}
    preview=${{ action: "END_ROUND", seasonId: id }} action=${act(() => api.endRound({ seasonId: id, round }))} />`;

/** @param {{ season: Season, whole: Whole, profile: Profile, act: Act }} props */
function SitOut({ season, whole, profile, act }) {
  const ours = [profile, ...whole.children].filter(({ id }) => isPlaying(season, id));
  const button = (/** @type {{ id: string }} */ who) => html`
    <${Careful} key=${who.id} label=${who === profile ? t`Leave this season` : t`Take ${playerName(who)} out of this season`}
      warning=${t`This round’s game goes on. After it, only an organiser can deal ${playerName(who)} in again.`} action=${act(() => api.removeSeasonPlayer({ seasonId: season.id, playerId: who.id }))} />`;
  return !profile.isChild && season.round < season.rounds && ours.map(button);
}

/** @param {{ season: Season, whole: Whole, profile: Profile, act: Act, children?: unknown }} props */
export function SeasonView({ season, whole, profile, act, children }) {
  const stars = html`
    <${Panel} title=${t`Stars`}>
      <${Stars} standings=${season.standings} myId=${profile.id} />
      <small>${t`A win is 3 stars. Playing to the end is 1.`} ${t`With equal stars, points decide.`}</small>
    <//>`;
  if (season.status === "FINISHED") return html`<${Podium} standings=${season.standings} />${children}${stars}`;
  if (season.status !== "RUNNING")
    return html`<${Panel} title=${t`This season was called off`}>${children}<//>${stars}`;
  return html`
    <${Panel} title=${roundOf(season)}>
      <${TimeLeft} season=${season} />
      <${ToMyTable} seasonId=${season.id} />
      <a class="button" href="#/seasons/${season.id}/tables"><${Sign} of="EYE" />${t`See every table`}</a>
    <//>
    ${stars}
    ${
      whole.organising &&
      html`
      <${Panel}>
        <${WhoPlays} season=${season} whole=${whole} act=${act} />
        <${EndRound} season=${season} act=${act} />
        <${Careful} label=${t`Cancel the season`} preview=${{ action: "CANCEL_SEASON", seasonId: season.id }} warning=${t`This cannot be undone.`}
          action=${act(() => api.cancelSeason({ seasonId: season.id }))} />
      <//>`
    }
    ${!whole.organising && html`<${SitOut} season=${season} whole=${whole} profile=${profile} act=${act} />`}`;
}

/** @param {{ id: string, profile: Profile }} props */
export function SeasonPage({ id, profile }) {
  const { season, error, refresh } = useSeason(id, { tables: false });
  const { whole, error: noGroup } = useGroup(season?.groupId, false);
  const act = useAct(refresh);
  if (!season || !whole) return html`<${Page} title=${t`Stars`}><${Waiting} error=${error ?? noGroup} /><//>`;
  const back = `groups/${whole.group.id}`;
  return html`
    <${Page} title=${whole.group.name} back=${back} kind="group">
      <${SeasonView} season=${season} whole=${whole} profile=${profile} act=${act}>
        <a class="button" href="#/${back}">${t`Go to the group`}</a>
      <//>
    <//>`;
}
