"""The policy of contact, as the contact machine understands it. It shares no code with the service's."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from players.accounts.models import Player
from players.families.models import Consent
from players.social.models import Block, Friendship


class Policy:
    """The machine's own account of a town with one child, `kit`, whose guardians change, and her sister, `sis`.

    `makers` has the guardian who made each of Kit's tokens, and `texts` has all that was typed, by its mark.
    """

    def __init__(self, clock):
        self.clock = clock
        self.introduced, self.members, self.watched, self.texts = set(), set(), set(), {}
        self.askers = set()  # Members who turned out to be young, and so wait for an organiser again.
        self.seen_so_far = defaultdict(set)

    def is_minor(self, player):
        years = (player.birth_year or 0, player.latest_birth_year or 0)
        return player.is_child or max(years) >= self.clock.now.year - 13

    def is_guardian(self, adult_id, child_id):
        adults = {self.kit.id: self.guardians, self.sis.id: [self.sis_mum]}.get(child_id, ())
        return adult_id in [each.id for each in adults]

    def know(self, one, other):
        return not self.blocked(one, other) and (self.are_members(one, other) or self.know_for_good(one, other))

    def are_members(self, *people):
        return {str(each.id) for each in people} <= self.members

    def know_for_good(self, one, other):
        a, b = str(one.id), str(other.id)
        friends = Friendship.objects.filter(requester__in=[one, other], addressee__in=[one, other])
        approved = any(row.stands for row in friends) and all(p.is_child or not self.is_minor(p) for p in (one, other))
        sisters = {a, b} == {self.kit.id, self.sis.id} and self.mum is self.sis_mum
        family = a == b or sisters or self.is_guardian(a, b) or self.is_guardian(b, a)
        return family or frozenset({a, b}) in self.introduced or approved

    def blocked(self, one, other):
        return Block.objects.filter(blocker__in=[one, other], blocked__in=[one, other]).exists()

    def other_households(self, guardian):
        """Return the ids of Kit's other guardians, and of Sis if she lives with one of those."""
        others = {each.id for each in self.guardians if each is not guardian}
        return others | ({self.sis.id} if self.sis_mum.id in others else set())

    def out_of_sight(self, person):
        others = self.other_households(self.makers[person.token]) if person.token in self.makers else ()
        return {each for each in others if frozenset({person.id, each}) not in self.introduced}

    def lets_watch(self, player):
        if player.is_child:
            return not player.pupil_of and self.agreed("WATCHERS", player.id)
        return str(player.id) in self.watched and not self.is_minor(player)

    def may_watch(self, person, game):
        me, people = Player.objects.get(id=person.id), Player.objects.filter(seats__game=game, deleted_at=None)
        if any(self.is_guardian(person.id, str(each.id)) for each in people):
            return True
        if game.season_id and self.are_members(me):
            return not any(self.blocked(me, each) for each in people)
        hidden = self.out_of_sight(person)
        lets = [self.lets_watch(e) and self.know(me, e) and str(e.id) not in hidden for e in people if e != me]
        return bool(lets) and all(lets)

    def are_estranged(self, game):
        people = Player.objects.filter(seats__game=game, deleted_at=None)
        return not all(self.may_meet(*pair) for pair in combinations(people, 2))

    def agreed(self, kind, child_id=None):
        return Consent.objects.filter(child=child_id or self.kit.id, kind=kind, withdrawn_at=None).exists()

    def may_meet(self, one, other):
        strangers_may = not self.blocked(one, other) and all(map(self.may_meet_strangers, (one, other)))
        return strangers_may or self.know(one, other)

    def may_meet_strangers(self, player):
        return not self.is_minor(player) or self.agreed("STRANGERS", player.id)

    def marks_allowed(self, readers):
        """Return the marks that each of these people may see now, by their token."""
        players = {str(each.id): each for each in Player.objects.filter(deleted_at=None)}
        blocks = {(str(a), str(b)) for a, b in Block.objects.values_list("blocker", "blocked")}
        know = cache(lambda a, b: a in players and b in players and self.know(players[a], players[b]))

        def sees(reader_id, text):
            if text.kind == "device":
                return reader_id == text.about
            if reader_id == text.about or self.is_guardian(reader_id, text.about):
                return True
            if text.kind == "group":
                about = reader_id in self.members | self.askers
            else:
                about = know(reader_id, text.about) or (text.about in self.askers and reader_id == self.teacher.id)
            return about and (reader_id, text.author) not in blocks

        def sees_through_a_child(person, text):
            children = [each.id for each in (self.kit, self.sis) if self.is_guardian(person.id, each.id)]
            if self.is_of_the_other_household(text) or text.kind == "device" or (person.id, text.author) in blocks:
                return False
            return any(sees(each, text) or (text.kind == "group" and each in self.members) for each in children)

        allowed = {}
        for person in readers:
            hidden = self.out_of_sight(person) & {self.sis.id}
            own = {mark for mark, text in self.texts.items() if sees(person.id, text)}
            self.seen_so_far[person.id] |= own
            allowed[person.token] = {mark for mark in own if self.texts[mark].about not in hidden}
            allowed[person.token] |= {mark for mark, text in self.texts.items() if sees_through_a_child(person, text)}
        return allowed

    def is_of_the_other_household(self, text):
        """Once her mother is no longer Kit's guardian, Sis is like any other child whom Kit may have met."""
        return text.about == self.sis.id and self.sis_mum in self.guardians

    def marks_kept(self, person, read):
        """Return the further marks that one read may show.

        A list of blocks keeps the names that the blocker once saw. A child's export is what that child sees.
        """
        children = [each for each in (self.kit, self.sis) if self.is_guardian(person.id, each.id)]
        if read in ("list_blocks", "get_child_overview"):
            blocked = Block.objects.filter(blocker__in=[each.id for each in (person, *children)])
            ids = {str(each) for each in blocked.values_list("blocked", flat=True)}
            ids -= set() if person in (self.sis_mum, self.kit) or self.sis_mum not in self.guardians else {self.sis.id}
            seen = set().union(*(self.seen_so_far[each.id] for each in (person, *children)))
            return {mark for mark in seen if self.texts[mark].about in ids}
        if "export" in read:
            seen = set().union(*self.marks_allowed(children).values())
            return {mark for mark in seen if not self.is_of_the_other_household(self.texts[mark])}
        return set()
