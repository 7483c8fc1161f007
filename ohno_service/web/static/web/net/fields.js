// The selections that the screens' own queries share.

import { selections } from "../sdk/index.js";

export const { Action: ACTION, Game: GAME, Me: SETTINGS, Player: PLAYER } = selections;
