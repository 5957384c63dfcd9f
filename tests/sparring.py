"""Bots that play unlike any house bot, for the sage to meet."""

from collections import Counter

from nightwolf_client import Bot, Channel, Naive
from nightwolf_client.bots.simple import common_lot
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act


def outsiders(view, choices):
    return [seat for seat in choices if seat not in view.pack]


class Scattered(Naive):
    """Each picks an innocent of its own."""

    def nominate(self, view, choices):
        return self.lot.choice(outsiders(view, choices) or [None])

    vote = nominate


class Reckless(Naive):
    """Each picks anyone, packmates too."""

    def nominate(self, _view, choices):
        return self.lot.choice(choices)

    vote = nominate


class Idle(Bot):
    """They only hunt."""

    hunt = Naive.hunt


class Loyal(Idle):
    """They vote for the innocent with the most nominations."""

    def vote(self, view, choices):
        backing = Counter(view.today.nominations.values())
        return max(outsiders(view, choices), key=backing.get, default=None)


class Lowest(Idle):
    """They vote for the innocent nominee in the lowest seat."""

    def vote(self, view, choices):
        return min(outsiders(view, choices), default=None)


class Sheep(Idle):
    """They vote for whoever has the most nominations, packmate or not."""

    def vote(self, view, choices):
        return max(choices, key=Counter(view.today.nominations.values()).get)


class Loud(Naive):
    """They all accuse their scapegoat, at every turn."""

    def speak(self, view):
        if view.channel is Channel.LONGHOUSE:
            return f"Vote {view.avatars[self.nominate(view, sorted(view.living))]}!"
        return None


class Liar(Loyal):
    """One of them claims to be the seeress, and they hunt whoever else does."""

    def speak(self, view):
        if view.channel is Channel.LONGHOUSE and view.day > 1 and self.lies(view):
            framed = common_lot(view, outsiders(view, view.living), "framed")
            return f"I am the seeress, {view.avatars[framed]} is a wolf"
        return None

    def lies(self, view):
        return view.seat == min(view.pack & view.living)

    def hunt(self, view, choices):
        for message in view.messages:
            acts = {remark.act for remark in hear(message.text, message.sender, view.avatars)}
            if Act.CLAIM in acts and message.sender in outsiders(view, choices):
                return message.sender
        return Naive.hunt(self, view, choices)


class Chorus(Liar):
    """All of them claim to be the seeress."""

    def lies(self, _view):
        return True


class Parrot(Idle):
    """They vote for the nominee that was last spoken against, packmate or not."""

    def vote(self, view, choices):
        remarks = (r for m in view.messages for r in hear(m.text, m.sender, view.avatars))
        accused = [r.subject for r in remarks if r.act is Act.ACCUSE and r.subject in choices]
        return [choices[0], *accused][-1]


class Impostor(Parrot):
    """They vote as parrots do, and one claims to be the seeress as a liar does."""

    speak, lies, hunt = Liar.speak, Liar.lies, Liar.hunt


class Feud(Parrot):
    """They nominate each other, accuse an innocent as one, and vote as parrots do."""

    def nominate(self, view, _choices):
        return self.lot.choice(sorted(view.pack & view.living - {view.seat}) or [None])

    def speak(self, view):
        framed = common_lot(view, outsiders(view, view.living), "framed")
        return f"I suspect {view.avatars[framed]}" if view.channel is Channel.LONGHOUSE else None


class Drilled(Bot):
    """Silent innocents, who all purge one of those that have most often voted another way."""

    def vote(self, view, _choices):
        strays = Counter(dict.fromkeys(view.living, 0))
        for day in (day for day in view.days if day.purge):
            strays.update(s for s in view.living if day.ballots[s] != day.purge.seat)
        most = max(strays.values())
        return common_lot(view, (seat for seat in strays if strays[seat] == most), "drill")

    nominate = vote


PACKS = Scattered, Reckless, Idle, Loyal, Lowest, Sheep, Loud, Liar, Chorus, Parrot, Impostor, Feud
