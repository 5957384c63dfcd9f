"""What a sage has made of the talk that its seat has heard."""

from collections import defaultdict
from functools import lru_cache

from nightwolf_client import Channel, Message, Phase, View, deck_for
from nightwolf_client.bots.sage.facts import Facts, Report, Story
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark

Remarks = tuple[Remark, ...]
Heard = tuple[Message, Remarks]
ACCUSING = (Act.ACCUSE, Act.SAW_NIGHTWOLF)
_SCANS = (Act.SAW_NIGHTWOLF, Act.SAW_INNOCENT)
_deck = lru_cache(maxsize=64)(deck_for)


class Notes:
    """All of it follows from the view, so a sage that is started afresh goes on as before."""

    def __init__(self) -> None:
        self.claims: dict[int, dict[int, bool]] = {}
        """Each claimant, and whether they have called each of these seats a nightwolf."""
        self.heard: defaultdict[tuple[int, Channel], list[Heard]] = defaultdict(list)
        """By day and channel."""
        self.accusations: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """By day: the last whom each speaker has accused. To accuse everyone is to accuse one."""
        self.calls: defaultdict[int, dict[int, int]] = defaultdict(dict)
        """The same for calls to vote, with the latest last."""
        self._reports: defaultdict[int, tuple[Report, ...]] = defaultdict(tuple)
        self._past: tuple[Facts, ...] = ()
        self._read = 0

    def follow(self, view: View) -> None:
        for message in view.messages[self._read :]:
            remarks = hear(message.text or "", message.sender, view.avatars)
            self.heard[message.day, message.channel].append((message, remarks))
            if message.channel is Channel.LONGHOUSE:
                for remark in remarks:
                    self._note(message.day, message.sender, remark)
        self._read = len(view.messages)

    def story(self, view: View) -> Story:
        """Until the purge, only claims count of today: what is announced is then what is voted."""
        self._past += tuple(self._facts(view, day) for day in range(len(self._past) + 1, view.day))
        is_open = view.phase <= Phase.VOTE
        today = Facts(self._reports[view.day]) if is_open else self._facts(view, view.day)
        return Story(_deck(view.rules, len(view.avatars)), (*self._past, today))

    def old_pack(self, view: View) -> set[int]:
        """Those who spoke in council, to one who has since come back an innocent (R4)."""
        if view.pack or view.seat not in view.returned:
            return set()
        council = (message for message in view.messages if message.channel is Channel.NIGHTWOLF)
        return {message.sender for message in council} - view.returned

    def _facts(self, view: View, day: int) -> Facts:
        accusations = tuple(sorted(self.accusations[day].items()))
        return Facts.of(view.days[day - 1], self._reports[day], accusations)

    def _note(self, day: int, speaker: int, remark: Remark) -> None:
        act, subject = remark.act, remark.subject
        if act is Act.CLAIM and speaker not in self.claims:
            self.claims[speaker] = {}
            self._reports[day] += (Report(speaker),)
        elif act is Act.RECANT and Report(speaker) in self._reports[day]:
            # Only on the same day, or a liar could wait to be found out.
            del self.claims[speaker]
            self._reports[day] = tuple(r for r in self._reports[day] if r.speaker != speaker)
        if subject is None or subject == speaker:
            return
        if act in ACCUSING:
            self.accusations[day][speaker] = subject
        elif act is Act.TRUST and self.accusations[day].get(speaker) == subject:
            del self.accusations[day][speaker]
        if remark.ground is Ground.SETTLED:
            self.calls[day].pop(speaker, None)
            self.calls[day][speaker] = subject
        if speaker in self.claims and (remark.is_flat or act in _SCANS):
            self._note_scan(day, Report(speaker, subject, act in ACCUSING), subject)

    def _note_scan(self, day: int, report: Report, subject: int) -> None:
        """One counts for each night so far, and can be put right on the day that it is told."""
        verdicts = self.claims[report.speaker]
        slip = report._replace(is_nightwolf=not report.is_nightwolf)
        if slip in self._reports[day] or (subject not in verdicts and len(verdicts) < day - 1):
            verdicts[subject] = report.is_nightwolf
            self._reports[day] = (*(each for each in self._reports[day] if each != slip), report)
