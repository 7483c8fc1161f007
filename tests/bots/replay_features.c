/* Plays random games by the trainer's rules, and prints each deal, each position's features and each move. */
#define main train
#include "../../benchmarks/train_expert.c"
#undef main

static void print_row(const float *row, int length) {
  FOR(i, length) printf("%c%f", i ? ',' : '[', row[i]);
  putchar(']');
}

int main(void) {
  FOR(game, 40) {
    Game g;
    deal(&g, 2 + game % 4);
    if (game % 8 == 7) g.resigned = 1;
    printf("{\"seats\":%d,\"plays_again\":%d,\"resigned\":%d,\"deck\":", g.seats, g.plays_again, g.resigned);
    FOR(i, 52) printf("%c%d", i ? ',' : '[', g.deck[i]);
    puts("]}");
    while (!is_over(&g)) {
      Move moves[MAX_MOVES];
      float table[TABLE], rows[MAX_MOVES][MOVE];
      int count = legal_moves(&g, moves), chosen = below(count);
      if (!count) {
        puts("{}");
        draw_when_stuck(&g);
        continue;
      }
      describe(&g, moves, count, table, rows);
      printf("{\"target\":%d,\"card\":%d,\"table\":", moves[chosen].target, moves[chosen].card);
      print_row(table, TABLE);
      printf(",\"move\":");
      print_row(rows[chosen], MOVE);
      puts("}");
      play(&g, moves[chosen]);
    }
  }
}
