"""Games of Oh NO!: the rules, the bots, their storage and the services that play them."""
