/* Fits the files in games/bots/weights by actor-critic play. The service never builds or runs this file.
 *
 *     cc -O3 -march=native -mprefer-vector-width=512 -ffast-math benchmarks/train_expert.c -lm -o train_expert
 *     ./train_expert two 4000000 1 > games/bots/weights/two.json
 *     ./train_expert more 1000000 1 > games/bots/weights/more.json
 *
 * It is rewarded only for winning. The rivals are `memory` in 90% of games, `tidy` in 5% and the network itself in 5%.
 * One game in ten has the house rule off, and one in ten at the larger tables has a resigned seat. The critic sees the
 * hidden cards, to steady the training, and is then thrown away. The random generator is its own, so the arena's deals
 * are new to the network. Another compiler or processor may round differently and give other weights. The present
 * weights were fitted with a laid kind kept among the hunches, which moves a feature by up to 0.05 in a few late positions.
 *
 * At two seats this method seems to level off near 61%. In this simulation, a network a quarter as wide loses about 0.6
 * of a point, and leaving out the features about the end of the game about 0.3. Looking one move ahead with the critic
 * gains nothing that can be measured.
 *
 * For speed it has its own copy of the rules, and of hunches.py, odds.py and features.py in games/bots.
 * Change a feature in both places, which tests/bots/test_features.py compares, then judge the result with `ohno arena`, which uses the real engine.
 */
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
enum { OH_NO = 12, CARDS = 13, MAX_MOVES = 64, MAX_STEPS = 256, BATCH = 256 };
enum { TABLE = 72, MOVE = 32, WIDE = 128, NARROW = 32, LANE = 16 };

static const float DOUBT = .05f, LAMBDA = .6f, EXPLORATION = .004f, RATE = .0016f, DECAY = .02f;

static uint64_t seed;
static uint32_t next_random(void) { /* SplitMix64 */
  uint64_t z = seed += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return (z ^ z >> 31) >> 32;
}
static int below(int n) { return (uint64_t)next_random() * n >> 32; }
static float uniform(void) { return (next_random() >> 8) / 16777216.f; }

/* The rules, and the public ledger. */

typedef struct { int known[CARDS], unknown; float hunches[40][16]; } Notes;
typedef struct { int target, card; } Move; /* A card of OH_NO covers a set. */
typedef struct {
  int seats, plays_again, resigned, caller, mid_turn, deck[52], top;
  int hand[5][CARDS], size[5], points[5], gone[CARDS];
  Notes notes[5];
} Game;

static void add_unknown(Notes *n, int not_this) {
  FOR(k, 16) n->hunches[n->unknown][k] = k < CARDS && k != not_this;
  n->unknown++;
}

static void reveal(Notes *n, int card, int count) {
  for (; n->known[card] < count; n->known[card]++) {
    float chances[40], all = 1e-9f, passed = 0;
    FOR(i, n->unknown) {
      float total = 1e-9f;
      FOR(k, 16) total += n->hunches[i][k];
      FOR(k, 16) n->hunches[i][k] /= total;
      all += chances[i] = n->hunches[i][card];
    }
    n->unknown--;
    FOR(i, n->unknown) {
      passed += chances[i] / all;
      FOR(k, 16) n->hunches[i][k] += passed * (n->hunches[i + 1][k] - n->hunches[i][k]);
    }
  }
}

static void give(Game *g, int seat, int card, int count) { g->hand[seat][card] += count, g->size[seat] += count; }

static int lay(Game *g, int seat, int card, int drawn_unseen) {
  if (card == OH_NO || g->hand[seat][card] < 4) return 0;
  Notes *n = &g->notes[seat];
  if (drawn_unseen) n->unknown--, n->known[card]++;
  reveal(n, card, 4);
  n->known[card] = 0;
  FOR(i, n->unknown) n->hunches[i][card] = 0;
  give(g, seat, card, -4);
  g->points[seat]++, g->gone[card] = 4;
  return 1;
}

static void deal(Game *g, int seats) {
  *g = (Game){.seats = seats, .plays_again = below(10) > 0, .resigned = -1};
  FOR(i, 52) { int j = below(i + 1); g->deck[i] = g->deck[j], g->deck[j] = i / 4; }
  FOR(i, seats == 2 ? 7 : 5) FOR(s, seats) give(g, s, g->deck[g->top++], 1), add_unknown(&g->notes[s], -1);
  FOR(s, seats) FOR(k, OH_NO) lay(g, s, k, 0);
}

static int legal_moves(Game *g, Move *moves) {
  int count = 0, me = g->caller;
  FOR(t, g->seats) if (t != me) {
    FOR(k, OH_NO) if (g->hand[me][k]) moves[count++] = (Move){t, k};
    if (g->hand[me][OH_NO] && !g->mid_turn && g->points[t]) moves[count++] = (Move){t, OH_NO};
  }
  return count;
}

static void end_move(Game *g, int keeps_turn) {
  g->mid_turn = keeps_turn;
  if (!keeps_turn) g->caller = (g->caller + 1) % g->seats;
}

static void draw_when_stuck(Game *g) {
  int me = g->caller;
  reveal(&g->notes[me], OH_NO, g->size[me]);
  give(g, me, g->deck[g->top++], 1), add_unknown(&g->notes[me], -1);
  end_move(g, 0);
}

static void weigh_choice(Game *g, Move move) {
  int me = g->caller, guessed = !g->notes[move.target].known[move.card];
  Notes *mine = &g->notes[me];
  float factors[16], kinds = mine->unknown / 2.f;
  FOR(k, OH_NO) kinds += mine->known[k] > 0;
  FOR(k, 16) factors[k] = guessed && k < OH_NO && !mine->known[k] ? kinds / (kinds + 1) : 1;
  FOR(s, g->seats) if (s != me) {
    if (!g->mid_turn && g->points[s]) factors[OH_NO] = DOUBT;
    if (guessed) FOR(k, OH_NO) if (g->notes[s].known[k]) factors[k] = DOUBT;
  }
  FOR(i, mine->unknown) FOR(k, 16) mine->hunches[i][k] *= factors[k];
}

static void play(Game *g, Move move) {
  int me = g->caller, t = move.target, k = move.card, count = g->hand[t][k];
  Notes *mine = &g->notes[me], *theirs = &g->notes[t];
  reveal(mine, k, 1);
  if (k == OH_NO) {
    mine->known[k]--, give(g, me, k, -1), g->points[t]--, g->gone[k]++;
    return end_move(g, 0);
  }
  weigh_choice(g, move);
  reveal(theirs, k, count);
  theirs->known[k] = 0;
  FOR(i, theirs->unknown) theirs->hunches[i][k] = 0;
  if (count) {
    give(g, t, k, -count), give(g, me, k, count), mine->known[k] += count;
    lay(g, me, k, 0);
    return end_move(g, 1);
  }
  int drawn = g->deck[g->top++];
  give(g, me, drawn, 1);
  if (drawn == k) mine->known[k]++;
  else add_unknown(mine, k);
  int laid = lay(g, me, drawn, drawn != k);
  end_move(g, drawn == k || (laid && g->plays_again));
}

static int is_over(Game *g) {
  FOR(s, g->seats) if (!g->size[s]) return 1;
  return g->top == 52;
}

static int score(Game *g, int seat) { return g->points[seat] - 2 * g->hand[seat][OH_NO]; }

static float share_of_win(Game *g, int me) {
  int tied = 0;
  FOR(s, g->seats) if (s != g->resigned) {
    if (score(g, s) > score(g, me)) return 0;
    tied += score(g, s) == score(g, me);
  }
  return 1.f / tied;
}

static Move baseline(Game *g, Move *moves, int count, int remembers) {
  Move covers[MAX_MOVES], sure[MAX_MOVES];
  int n_covers = 0, n_sure = 0;
  FOR(i, count) {
    Move m = moves[i];
    if (m.card == OH_NO) FOR(j, g->points[m.target]) covers[n_covers++] = m;
    else if (remembers && g->notes[m.target].known[m.card]) sure[n_sure++] = m;
  }
  return n_covers ? covers[below(n_covers)] : n_sure ? sure[below(n_sure)] : moves[below(count)];
}

/* The odds and the features. */

typedef struct { float copies[5][CARDS], chance[5][CARDS], draw[CARDS]; } Odds;

static void estimate(Game *g, Odds *odds) {
  int me = g->caller, rows = 1, owner[53];
  float unseen[16] = {0}, scale[16], weight[53][16], share[53][16];
  FOR(k, CARDS) unseen[k] = 4 - g->gone[k] - g->hand[me][k];
  FOR(k, 16) weight[0][k] = 1; /* Row 0 is the pile. */
  FOR(s, g->seats) if (s != me) {
    Notes *n = &g->notes[s];
    FOR(k, CARDS) unseen[k] -= n->known[k], odds->copies[s][k] = n->known[k], odds->chance[s][k] = !n->known[k];
    FOR(i, n->unknown) {
      float total = 1e-9f;
      FOR(k, 16) total += n->hunches[i][k];
      FOR(k, 16) weight[rows][k] = n->hunches[i][k] / total + 1e-6f;
      FOR(k, OH_NO) if (n->known[k] == 3) weight[rows][k] = 0;
      owner[rows++] = s;
    }
  }
  memcpy(scale, unseen, sizeof scale);
  FOR(round, 5) {
    float placed[16] = {0};
    FOR(r, rows) {
      float total = 1e-9f, mass = r ? 1 : 52 - g->top;
      FOR(k, 16) total += share[r][k] = weight[r][k] * scale[k];
      FOR(k, 16) share[r][k] /= total, placed[k] += mass * share[r][k];
    }
    FOR(k, 16) scale[k] *= unseen[k] / (placed[k] + 1e-9f);
  }
  for (int r = 1; r < rows; r++)
    FOR(k, CARDS) odds->copies[owner[r]][k] += share[r][k], odds->chance[owner[r]][k] *= 1 - share[r][k];
  FOR(s, g->seats) if (s != me) FOR(k, CARDS) odds->chance[s][k] = 1 - odds->chance[s][k];
  FOR(k, CARDS) odds->draw[k] = share[0][k];
}

static void describe(Game *g, Move *moves, int count, float *table, float (*rows)[MOVE]) {
  Odds odds;
  estimate(g, &odds);
  int me = g->caller, others = g->seats - 1, *hand = g->hand[me], *shown = g->notes[me].known, pile = 52 - g->top;
  float scores[5], best = -99, best_points = 0, smallest = 99, fewest = 99, cards = 0, oh_nos = 0, open = 0;
  float known[CARDS] = {0}, copies[CARDS] = {0}, known_kinds[5] = {0};
  FOR(s, g->seats) if (s != me) {
    scores[s] = g->points[s] - 2 * odds.copies[s][OH_NO];
    if (s != g->resigned) best = fmaxf(best, scores[s]), best_points = fmaxf(best_points, g->points[s]);
    smallest = fminf(smallest, g->size[s]), fewest = fminf(fewest, g->notes[s].unknown);
    cards += g->size[s], oh_nos += odds.copies[s][OH_NO], open += g->points[s];
    FOR(k, OH_NO) known[k] += g->notes[s].known[k], copies[k] += odds.copies[s][k];
    FOR(k, OH_NO) known_kinds[s] += g->notes[s].known[k] > 0;
  }
  float kinds = 0, sure = 0, sure_sets = 0, secret = 0, triples = 0, laid = 0, lead = score(g, me) - best;
  FOR(k, OH_NO) {
    laid += g->gone[k] > 0;
    if (!hand[k]) continue;
    kinds++, sure += known[k] > 0, sure_sets += hand[k] + known[k] == 4, secret += !shown[k], triples += hand[k] == 3;
  }
  float spread[3][3] = {0}, at_risk = 0, within_reach = 0, best_guess = 0, draws[3] = {0}, safe = 0;
  FOR(k, OH_NO) {
    float chance = 0;
    FOR(s, g->seats) if (s != me) chance = fmaxf(chance, odds.chance[s][k]);
    if (hand[k]) spread[shown[k] > 0][hand[k] - 1] += .5f, draws[hand[k] == 3] += 2 * odds.draw[k];
    else if (known[k]) spread[2][(int)fminf(known[k], 3) - 1] += .5f, draws[2] += 2 * odds.draw[k];
    if (!hand[k] || known[k]) continue;
    best_guess = fmaxf(best_guess, chance);
    if (shown[k]) at_risk += chance, safe = 1;
    else within_reach += chance;
  }
  float splits[4][4] = {0}, hidden[8] = {0}, loose = 0, theirs_only = 0;
  FOR(k, OH_NO) {
    if (hand[k] && known[k]) splits[hand[k]][(int)known[k]] += .5f;
    else if (hand[k]) hidden[(shown[k] ? 3 : 0) + hand[k] - 1] += copies[k] * (shown[k] ? 4 : 2);
    else if (known[k]) hidden[6] += 2 * (copies[k] - known[k]), theirs_only++;
    else hidden[7] += copies[k] / 2;
    loose += hand[k] && hand[k] + known[k] < 4;
  }
  memcpy(table, (float[TABLE]){
    others == 1, (others - 1) / 3.f, g->plays_again, g->mid_turn, pile / 40.f, 1.f / pile, laid / 12,
    (g->size[me] - hand[OH_NO]) / 8.f, kinds / 6, 1 / fmaxf(kinds, 1), hand[OH_NO] / 2.f, hand[OH_NO] > 0,
    sure / 3, sure_sets / 2, sure_sets == kinds, secret / 4, triples / 3,
    g->points[me] / 4.f, open / 4, (g->points[me] - best_points) / 3, lead / 3, fmaxf(-1.5f, fminf(1.5f, lead)),
    1 / smallest, cards / others / 8, 1 / (1 + fewest), oh_nos / others, 5 * odds.draw[OH_NO],
    spread[0][0], spread[0][1], spread[0][2], spread[1][0], spread[1][1], spread[1][2],
    spread[2][0], spread[2][1], spread[2][2], draws[0], draws[1], draws[2], 2 * at_risk, within_reach, 2 * best_guess, safe,
    splits[1][1], splits[1][2], splits[1][3], splits[2][1], splits[2][2], splits[3][1],
    hidden[0], hidden[1], hidden[2], hidden[3], hidden[4], hidden[5], hidden[6], hidden[7],
    loose == 1, loose == 2, theirs_only / 4, theirs_only == 0, fewest == 0, fewest == 1, 1 / (1 + theirs_only + fewest),
    fmaxf(-1.5f, fminf(1.5f, (lead + sure_sets) / 2)), pile % 2, pile <= 4,
    g->points[me] == 0, open == 0, g->gone[OH_NO] / 2.f, fminf(open, hand[OH_NO]), fminf(1, oh_nos),
  }, sizeof(float[TABLE]));
  FOR(i, count) {
    int t = moves[i].target, k = moves[i].card, there = g->notes[t].known[k];
    float chance = odds.chance[t][k];
    memcpy(rows[i], (float[MOVE]){
      k == OH_NO, 1.f / g->size[t], g->notes[t].unknown / 6.f, known_kinds[t] / 5, odds.copies[t][OH_NO],
      (scores[t] - score(g, me)) / 3, scores[t] > best - .25f, t == g->resigned,
      (t - me + others) % g->seats / (float)others,
      hand[k] == 1, hand[k] == 2, hand[k] == 3, shown[k] > 0, (hand[k] - shown[k]) / 3.f,
      chance, chance * (hand[k] == 3), chance * (hand[k] == 2), there ? 0 : 3 * chance, odds.copies[t][k] / 2, 5 * odds.draw[k],
      there > 0, there / 3.f, hand[k] + there == 4, there == g->size[t],
      (copies[k] - odds.copies[t][k]) / 2, known[k] > there,
      there && hand[k] + there == 2, there && hand[k] + there == 3, 3 * (odds.copies[t][k] - there),
      shown[k] && !there ? 4 * chance : 0, !there && chance < .01f, shown[k] && hand[k] == 3,
    }, sizeof(float[MOVE]));
    if (k == OH_NO) memset(rows[i] + 9, 0, sizeof(float[MOVE - 9]));
  }
}

/* Only the critic sees these. It takes luck out of the training signal, and is then thrown away. */
static void describe_secrets(Game *g, float *out) {
  int me = g->caller, best = -99;
  memset(out, 0, sizeof(float[MOVE]));
  FOR(s, g->seats) if (s != me) {
    if (s != g->resigned && score(g, s) > best) best = score(g, s);
    out[0] += g->hand[s][OH_NO] / 2.f;
  }
  out[1] = (score(g, me) - best) / 3.f, out[2] = fmaxf(-1, fminf(1, score(g, me) - best));
  FOR(k, OH_NO) {
    int theirs = 0, mine = g->hand[me][k];
    FOR(s, g->seats) if (s != me) theirs += g->hand[s][k];
    if (mine && theirs) out[3 + (mine + theirs - 2)] += .5f;
    else if (mine) out[6] += .25f;
    else if (theirs) out[7] += .25f, out[8] += (theirs == 3) / 2.f;
  }
  int held[CARDS] = {0};
  FOR(s, g->seats) FOR(k, CARDS) held[k] += g->hand[s][k];
  FOR(i, 6) if (g->top + i < 52) {
    int k = g->deck[g->top + i];
    if (k == OH_NO) out[9 + i] = 1;
    else out[15 + i] = ++held[k] == 4;
    if (k != OH_NO && i < 2) out[21 + i] = g->hand[me][k] / 2.f, out[23 + i] = g->notes[me].known[k] > 0;
  }
  out[25] = g->deck[g->top] != OH_NO && g->hand[me][g->deck[g->top]] == 3;
}

/* The network: the table and one move in, two rectified layers, one number out. */

typedef struct {
  float table[TABLE][WIDE], move[MOVE][WIDE], wide_bias[WIDE], middle[WIDE][NARROW], narrow_bias[NARROW], out[NARROW];
  float middle_by_unit[NARROW][WIDE]; /* A transposed copy, for speed. */
} Net;
enum { PARAMETERS = offsetof(Net, middle_by_unit) / sizeof(float) };
typedef struct { Net net, slope, mean, square; } Learner;
typedef struct {
  int count;
  float table[TABLE], rows[MAX_MOVES][MOVE], wide[MAX_MOVES][WIDE], narrow[MAX_MOVES][NARROW], out[MAX_MOVES];
} Pass;
typedef float Lane __attribute__((vector_size(LANE * sizeof(float)), aligned(4), may_alias));

/* out = start + in * weights */
static inline void multiply(float *out, const float *start, const float *in, const void *weights, int inputs, int units) {
  Lane sums[WIDE / LANE];
  FOR(j, units / LANE) sums[j] = ((Lane *)start)[j];
  FOR(i, inputs) FOR(j, units / LANE) sums[j] += in[i] * ((Lane *)weights)[i * (units / LANE) + j];
  FOR(j, units / LANE) ((Lane *)out)[j] = sums[j];
}

static inline void add_outer_product(void *slopes, const float *in, const float *by_unit, int inputs, int units) {
  Lane by[WIDE / LANE];
  FOR(j, units / LANE) by[j] = ((Lane *)by_unit)[j];
  FOR(i, inputs) {
    float x = in[i];
    FOR(j, units / LANE) ((Lane *)slopes)[i * (units / LANE) + j] += x * by[j];
  }
}

static void forward(const Net *restrict n, Pass *restrict p) {
  float base[WIDE];
  multiply(base, n->wide_bias, p->table, n->table, TABLE, WIDE);
  FOR(m, p->count) {
    multiply(p->wide[m], base, p->rows[m], n->move, MOVE, WIDE);
    FOR(j, WIDE) p->wide[m][j] = fmaxf(p->wide[m][j], 0);
    multiply(p->narrow[m], n->narrow_bias, p->wide[m], n->middle, WIDE, NARROW);
    float out = 0;
    FOR(j, NARROW) out += (p->narrow[m][j] = fmaxf(p->narrow[m][j], 0)) * n->out[j];
    p->out[m] = out;
  }
}

static void backward(const Net *restrict n, Net *restrict slope, const Pass *restrict p, const float *by_out) {
  static const float zero[WIDE];
  float base[WIDE] = {0};
  FOR(m, p->count) if (fabsf(by_out[m]) > 1e-4f) {
    float narrow[NARROW], wide[WIDE], by = by_out[m];
    FOR(j, NARROW) narrow[j] = by * n->out[j];
    FOR(j, NARROW) narrow[j] = p->narrow[m][j] > 0 ? narrow[j] : 0;
    FOR(j, NARROW) slope->out[j] += by * p->narrow[m][j], slope->narrow_bias[j] += narrow[j];
    add_outer_product(slope->middle, p->wide[m], narrow, WIDE, NARROW);
    multiply(wide, zero, narrow, n->middle_by_unit, NARROW, WIDE);
    FOR(j, WIDE) base[j] += wide[j] = p->wide[m][j] > 0 ? wide[j] : 0;
    add_outer_product(slope->move, p->rows[m], wide, MOVE, WIDE);
  }
  FOR(j, WIDE) slope->wide_bias[j] += base[j];
  add_outer_product(slope->table, p->table, base, TABLE, WIDE);
}

static void adam(Learner *l, float rate) {
  float *w = (float *)&l->net, *slope = (float *)&l->slope, *mean = (float *)&l->mean, *square = (float *)&l->square;
  FOR(i, PARAMETERS) {
    mean[i] += .1f * (slope[i] - mean[i]), square[i] += .01f * (slope[i] * slope[i] - square[i]);
    w[i] += rate * (mean[i] / (sqrtf(square[i]) + 1e-4f) - DECAY * w[i]), slope[i] = 0;
  }
  FOR(i, WIDE) FOR(j, NARROW) l->net.middle_by_unit[j][i] = l->net.middle[i][j];
}

/* Training. */

static Learner actor, critic;
static struct { Pass policy, value; int chosen; } steps[MAX_STEPS];

/* Leaves each move's probability in `out`. */
static int sample(Game *g, Move *moves, int count, Pass *p) {
  p->count = count;
  describe(g, moves, count, p->table, p->rows);
  forward(&actor.net, p);
  float top = -1e9f, total = 0, left = uniform();
  FOR(m, count) top = fmaxf(top, p->out[m]);
  FOR(m, count) total += p->out[m] = expf(p->out[m] - top);
  FOR(m, count) p->out[m] /= total;
  FOR(m, count) if ((left -= p->out[m]) < 0) return m;
  return count - 1;
}

static void learn(int length, float won, float exploration) {
  float advantage = 0, next = won;
  for (int i = length - 1; i >= 0; i--) {
    Pass *p = &steps[i].policy;
    float value = 1 / (1 + expf(-steps[i].value.out[0])), by_out[MAX_MOVES], logs[MAX_MOVES], entropy = 0;
    advantage = next - value + LAMBDA * advantage, next = value;
    backward(&critic.net, &critic.slope, &steps[i].value, &advantage);
    FOR(m, p->count) logs[m] = logf(p->out[m] + 1e-9f), entropy -= p->out[m] * logs[m];
    FOR(m, p->count)
      by_out[m] = advantage * ((m == steps[i].chosen) - p->out[m]) - exploration * p->out[m] * (logs[m] + entropy);
    backward(&actor.net, &actor.slope, p, by_out);
  }
}

enum Rival { MEMORY, TIDY, ITSELF };

static float train_on_one_game(int seats, enum Rival rival, float exploration) {
  static Pass scratch;
  Game g;
  deal(&g, seats);
  int me = below(seats), length = 0;
  if (seats > 2 && !below(10)) g.resigned = (me + 1 + below(seats - 1)) % seats;
  while (!is_over(&g)) {
    Move moves[MAX_MOVES];
    int count = legal_moves(&g, moves);
    if (!count) draw_when_stuck(&g);
    else if (count == 1) play(&g, moves[0]);
    else if (g.caller == me) {
      Pass *policy = &steps[length].policy, *value = &steps[length].value;
      int chosen = steps[length++].chosen = sample(&g, moves, count, policy);
      value->count = 1;
      memcpy(value->table, policy->table, sizeof value->table);
      describe_secrets(&g, value->rows[0]);
      forward(&critic.net, value);
      play(&g, moves[chosen]);
    } else if (rival == ITSELF && g.caller != g.resigned) play(&g, moves[sample(&g, moves, count, &scratch)]);
    else play(&g, baseline(&g, moves, count, rival != TIDY));
  }
  learn(length, share_of_win(&g, me), exploration);
  return share_of_win(&g, me);
}

/* One row for each unit: its weights, then its bias. */
static void print_layer(const char *name, const void *from, int inputs, int units, const void *biases, char *end) {
  const float *weights = from, *bias = biases;
  printf("\"%s\": [\n", name);
  FOR(j, units) {
    FOR(i, inputs) printf("%s%.3f", i ? "," : "[", weights[i * units + j]);
    if (bias) printf(",%.3f", bias[j]);
    puts(j + 1 < units ? "]," : "]");
  }
  printf("]%s\n", end);
}

int main(int argc, char **argv) {
  if (argc != 4) return fputs("usage: train_expert two|more GAMES SEED\n", stderr), 2;
  long games = atol(argv[2]);
  seed = atol(argv[3]);
  FOR(i, PARAMETERS) ((float *)&actor.net)[i] = (uniform() - .5f) / 4, ((float *)&critic.net)[i] = (uniform() - .5f) / 4;
  float won[6] = {0}, played[6] = {0};
  for (long game = 1; game <= games; game++) {
    float left = 1 - (float)game / games;
    int seats = argv[1][0] == 't' ? 2 : 3 + below(3), roll = below(20);
    enum Rival rival = roll < 18 ? MEMORY : roll < 19 ? TIDY : ITSELF;
    float result = train_on_one_game(seats, rival, EXPLORATION * left);
    if (rival == MEMORY) won[seats] += result, played[seats]++;
    if (game % BATCH == 0) adam(&actor, RATE * left), adam(&critic, RATE * left);
    if (game % 200000) continue;
    fprintf(stderr, "%ld games; against memory at 2 to 5 seats:", game);
    for (int s = 2; s <= 5; s++) fprintf(stderr, " %.3f", won[s] / fmaxf(played[s], 1)), won[s] = played[s] = 0;
    fputs("\n", stderr);
  }
  puts("{");
  print_layer("table", actor.net.table, TABLE, WIDE, actor.net.wide_bias, ",");
  print_layer("move", actor.net.move, MOVE, WIDE, NULL, ",");
  print_layer("middle", actor.net.middle, WIDE, NARROW, actor.net.narrow_bias, ",");
  print_layer("out", actor.net.out, NARROW, 1, NULL, "}");
}
