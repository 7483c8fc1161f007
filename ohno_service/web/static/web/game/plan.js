// My secret plan, which the server plays for me when my turn comes.

import { t } from "../language.js";
import { Icon, Sign } from "../parts/frame.js";
import { Avatar, Card } from "../parts/pictures.js";
import { html, useAct } from "../ui.js";
import { grouped, many, seatName } from "../words.js";

/** The moves that would be legal if my turn began now. */
export function plannable(game) {
  const others = game.seats.filter(({ seat }) => seat !== game.mySeat);
  return others.flatMap(({ seat: targetSeat, sets }) =>
    grouped(game.hand).flatMap(([card]) =>
      card === "OH_NO"
        ? sets.filter((set) => !set.covered).map((set) => ({ type: "OH_NO", targetSeat, card: set.card }))
        : [{ type: "ASK", targetSeat, card }],
    ),
  );
}

/** Those of an earlier plan that have been neither played nor kept. */
export function droppedMoves(earlier, game, actions) {
  const played = actions.filter(({ seat, by }) => seat === game.mySeat && by === "PLAN").map(({ move }) => move);
  const accounted = [...played, ...game.plan].map((move) => JSON.stringify(move));
  return earlier.filter((move) => {
    const place = accounted.indexOf(JSON.stringify(move));
    return place < 0 || !accounted.splice(place, 1);
  });
}

function words(game, { type, targetSeat, card }) {
  if (type === "DRAW") return t`draw`;
  const name = seatName(game, targetSeat);
  return type === "ASK" ? t`Ask ${name} for ${many(card)}` : t`Cover ${name}’s ${many(card)}`;
}

export function Plan({ game, session }) {
  const act = useAct();
  if (!game.plan.length)
    return html`<button class="button slim offer" onClick=${act(() => session.planForMe())}><${Sign} of="FORWARD" />${t`Play my next turns`}</button>`;
  const drop = (move) =>
    session.editPlan((plan) => {
      const place = plan.findIndex((each) => JSON.stringify(each) === JSON.stringify(move));
      return plan.filter((_, index) => index !== place);
    });
  const turnSure = act(() => session.editPlan((plan) => plan, !game.sureMovesFirst));
  return html`
    <div class="plan" role="group" aria-label=${t`Your plan`}>
      <small class="roomy">${t`Plays on your turn:`}</small>
      ${
        game.rules.hints &&
        html`<button class="sure" aria-label=${t`Sure moves first`} aria-pressed=${game.sureMovesFirst} onClick=${turnSure}><${Sign} of="SURE" /></button>`
      }
      ${game.plan.map(
        (move, index) => html`
        <button key="${index} ${words(game, move)}" aria-label=${t`Take out of the plan: ${words(game, move)}`} onClick=${act(() => drop(move))}>
          <${Card} card=${move.type === "OH_NO" ? "OH_NO" : move.card} size="small" />
          ${move.card && html`<${Avatar} of=${game.seats[move.targetSeat]} />`}
          <${Icon} name="close" />
        </button>`,
      )}
    </div>`;
}
