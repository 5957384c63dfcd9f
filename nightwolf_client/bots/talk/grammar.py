"""Finds judgements in a message whose words have been reduced to their senses.

"Kari and Leif aren't wolves, I think" arrives as `3 and 7 are not wolves , i maybe`. A number is a
seat, `x` a name that could be anyone's, and `_` a word that means nothing here.
"""
# ruff: noqa: E501

import re

from nightwolf_client.bots.talk.remarks import Act, Remark

_NAME = r"(?:\d+|x)"
_NAMES = r"[\dx][\dx+]*"
_WHO = rf"(?:{_NAMES}|i|me|you|they)"
_SIDE = r"(?:wolf|wolves|good)"
_VERDICT = rf"(?:{_SIDE}|shady|honest|seer)"
_IS = r"(?:is|are|'s|was)"
_SOFT = r"(?:(?:not|maybe) )*"

_LIST = re.compile(rf"\b{_NAME}(?: (?:, and|,|and not|and|or) {_NAME}| {_NAME})+ ")
_LABEL = re.compile(
    rf"\b({_NAMES}) : (?={_SOFT}(?:a )?{_VERDICT} )|\b({_VERDICT}|vote|suspect) : (?={_NAMES} (?!{_IS}|{_VERDICT}))"
)
_CLAUSE = re.compile(r"(.*?)(?<!\S)([.?,:]|and|but) ")
_QUOTED = re.compile(r"(?<=says )(?:[:,] )?quote .*?(?:quote |$)|quote ")
_JUDGEMENT = re.compile(
    "(?<!\\S)(?:"
    + "|".join(
        (
            rf"{_WHO} {_SOFT}(?:{_IS} {_SOFT})+(?:a (?:_ (?=wolf|shady|good))?)?(?:shady (?=seer))?{_VERDICT} (?!'s )",
            rf"{_NAMES} 's (?:_|vote|scan|says|seer _) {_SOFT}{_IS} {_SOFT}(?:a )?shady ",
            rf"(?:{_NAMES}|you|they) {_SOFT}(?:a )?(?:shady |doomed |{_VERDICT} (?!_|{_IS} ))",
            rf"(?:i|me) {_SOFT}(?:seer|good|wolf) (?!_|{_IS} )",
            rf"(?:seer|good) here |seer {_IS} me ",
            rf"{_VERDICT} {_SOFT}{_IS} {_SOFT}{_NAMES} (?!'s )",
            rf"(?:vote|suspect|trust) (?:(?:on|is|'s|maybe|not) )*(?:{_WHO}|there) (?!{_SOFT}(?:{_IS} {_SOFT})(?:a )?{_VERDICT})",
            rf"{_NAMES} (?:{_IS} (?:my|a) (?:_ )?(?:vote|suspect)|tonight|on$|i {_SOFT}(?:trust|suspect)) ",
            rf"it {_SOFT}{_IS} {_SOFT}(?:{_NAMES}|me|you) (?!_|'s |who )",
            rf"^not (?:{_NAMES}|me) (?:tonight )?$",
        )
    )
    + ")"
)
_BARE = re.compile(
    rf"(?:i maybe )?{_SOFT}(?:(?:it )?{_IS} {_SOFT})?(?:shows )?(?:a )?{_VERDICT} (?:there )?(?:i maybe |maybe )?"
)
_SCAN = re.compile(rf"(?:^|\bi )scanned (?:on )?({_NAMES}|you|they) |\bmy scan (?:on ({_NAMES}) )?")
_HEARSAY = re.compile(
    rf"(?<!scan )\b(?:says|who) |\b(?:{_NAMES}|they|seer|you) (?:_ |not |maybe |is )*scanned |\b(?:{_NAMES}|they) (?:_ |maybe |not |is )+(?=vote|trust|suspect)"
)
_QUESTION = re.compile(rf"(?:{_NAMES} )?(?:why|who|did) |(?:is|are|was) (?:not )?(?:{_WHO}|it) ")
_AGAINST = frozenset({"wolf", "wolves", "shady", "doomed", "vote", "suspect"})
_FOR = frozenset({"good", "honest", "seer", "trust"})
_SIDES = frozenset({"wolf", "wolves", "good"})


class Reading:
    """One message, read clause by clause."""

    def __init__(self, senses: str, speaker: int) -> None:
        self._speaker = speaker
        self._found: list[Remark] = []
        self._named = [int(word) for word in senses.split() if word.isdigit()]
        self._topic = self._addressed = ""
        self._claims = self._asks = False
        senses = _LIST.sub(_join_list, _QUOTED.sub("", senses))
        senses = _LABEL.sub(lambda label: f"{label[1] or label[2]} is ", senses)
        self._read(_CLAUSE.findall(senses + ". "))

    @property
    def remarks(self) -> tuple[Remark, ...]:
        found = [Remark(Act.CLAIM), *map(_as_seen, self._found)] if self._claims else self._found
        judged = {self._speaker, *(remark.subject for remark in found)}
        found = found + [Remark(Act.NAME, seat) for seat in self._named if seat not in judged]
        if self._asks and not self._named:
            found.append(Remark(Act.ASK))
        return tuple(dict.fromkeys(found))

    def _read(self, clauses: list[tuple[str, str]]) -> None:
        is_supposed = is_reported = has_reported = False
        before = "."
        for clause, stop in clauses:
            is_reported &= before in ("and", ":") and not clause.startswith(("i ", "my "))
            if before in ".?":
                is_supposed = has_reported = False
            is_relative = before == "," and clause.startswith("who ") and stop != "?"
            said, supposes, _ = clause.partition("if ")
            if hearsay := _HEARSAY.search(said):
                said = said[: hearsay.start()]
            if not is_relative and _QUESTION.match(clause):
                self._asks |= stop == "?" or clause.startswith(("who ", "why "))
            elif not (is_supposed or is_reported):
                self._asks |= stop == "?" and not self._found
                self._judge_clause(said + "maybe " * bool(supposes), stop, is_aside=has_reported)
            if not (is_relative or is_reported):
                self._follow(clause, before, stop, is_aside=has_reported)
            is_supposed |= bool(supposes)
            is_reported |= bool(hearsay)
            has_reported |= bool(hearsay)
            before = stop

    def _follow(self, clause: str, before: str, stop: str, *, is_aside: bool) -> None:
        """Keeps track of whom "she" and "you" stand for."""
        if name := re.search(rf"(?<!\S){_NAMES}", clause):
            if len(clause) == len(name[0]) + 1:
                self._addressed = name[0]
                if self._topic and (before == "," or stop == ","):
                    return
            if not is_aside:
                self._topic = name[0]

    def _judge_clause(self, clause: str, stop: str, *, is_aside: bool) -> None:
        if stop != "?" and (scan := _SCAN.search(clause)):
            self._claims = True
            self._topic = scan[1] or scan[2] or self._topic
        if _BARE.fullmatch(clause):
            if stop != "?" and not is_aside and "seer" not in clause:
                self._judge(["they", *clause.split()], [], is_hedged=False)
            return
        start = 0
        for judgement in _JUDGEMENT.finditer(clause):
            words, lead = judgement[0].split(), clause[start : judgement.start()].split()
            start = judgement.end()
            if stop != "?" or "vote" in words or "tonight" in words:
                self._judge(words, lead, is_hedged="maybe" in clause)

    def _judge(self, words: list[str], lead: list[str], *, is_hedged: bool) -> None:
        is_negated = (words.count("not") + lead.count("not")) % 2 == 1
        is_hedged = (
            is_hedged or "maybe" in words or not {"suspect", "trust", "not"}.isdisjoint(lead)
        )
        is_against = not _AGAINST.isdisjoint(words) or _FOR.isdisjoint(words)
        if "was" in words and not self._claims and not _SIDES.isdisjoint(words):
            return
        who = next((word for word in words if re.fullmatch(_WHO, word)), "they")
        who = "i" if "here" in words else who
        names = {"they": self._topic, "you": self._addressed, "i": "", "me": ""}.get(who, who)
        seats = [self._speaker] if who in ("i", "me") else _seats(names)
        act = Act.ACCUSE if is_against != is_negated else Act.TRUST
        for seat in seats:
            if seat != self._speaker:
                is_flat = not is_hedged and not _SIDES.isdisjoint(words)
                self._found.append(Remark(act, seat, is_flat=is_flat))
            elif "seer" in words:
                self._claims |= act is Act.TRUST and not is_hedged and "shady" not in words
            elif act is Act.TRUST:
                self._found.append(Remark(Act.DENY))


def _seats(names: str) -> list[int]:
    return [int(name) for name in names.split("+") if name.isdigit()]


def _join_list(found: re.Match[str]) -> str:
    words, after = found[0].split(), found.string[found.end() :]
    names = [word for word in words if word.isdigit() or word == "x"]
    if after.startswith(("is ", "'s ", "maybe is ", "says ")) and "or" not in words:
        return found[0]
    return "+".join(names) + " "


def _as_seen(remark: Remark) -> Remark:
    if not remark.is_flat:
        return remark
    return Remark(
        Act.SAW_NIGHTWOLF if remark.act is Act.ACCUSE else Act.SAW_INNOCENT, remark.subject
    )
