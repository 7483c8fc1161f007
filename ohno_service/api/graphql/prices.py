"""What GraphQL's work costs, in the units of `base.budget`.

A read pays as it runs, and so do the games, actions and advice below it. Writes are summed before the first of them
runs, so that a request is never cut off between two.

Each root field declares its own price, for a player with a long history. Reading a few rows costs 500, an ordinary
write 3000, a list 8000, a summary 12,000, and a look at the whole inbox 20,000. A write that visits every lobby or
running game of a player costs 45,000.
"""

RESOLVED_FIELD = 6
INTROSPECTED_FIELD = 3
COPIED_FIELD = 0.2
ROW = 30
