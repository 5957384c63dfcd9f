"""Finds claims and judgements in a message's clauses."""

from nightwolf_client.bots.talk.clauses import Clause, clauses
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark
from nightwolf_client.bots.talk.shapes import marks, of_seat, pattern, seats_in

_I, _ME, _HERE, _YOU, _THEY, _THERE = marks("i me here you they there")
_NOT, _TOO, _WAS, _SEER, _SHADY, _VOTE = marks("not too was seer shady vote")

_JUDGEMENT = pattern(
    # Gunnar is not a wolf. Gunnar's vote is suspicious.
    "WHO SOFT* (?: IS SOFT* )+ (?: a (?: _ (?! seer ))? )? (?: shady seer | VERDICT ) (?! s )",
    "NAMES s [_ vote scan says seer]{1,2} SOFT* IS SOFT* a? shady",
    # Gunnar wolf. Gunnar is my vote. Gunnar I trust. Gunnar tonight.
    "WHO SOFT* a? (?: [shady doomed favoured] | VERDICT (?! [_ s] | IS NAME ))",
    "NAMES SOFT* IS SOFT* [my a] _? [vote suspect]",
    "NAMES i SOFT* [suspect doubt trust] $",
    "^ maybe* (?: it IS )? NAMES (?: tonight | on $ )",
    # Seer here. The wolf is Gunnar. I got a wolf result on Gunnar. It's Gunnar.
    "^ i? a? [seer good] here",
    "VERDICT SOFT* IS SOFT* (?: NAMES | me ) (?! s )",
    "shows a? SIDE scan? on NAMES",
    "(?: it | ^ ) SOFT* IS SOFT* (?: NAMES | [me you] ) (?= i? maybe* tonight? $ | i VERB )",
    # Vote for Gunnar. I suspect Gunnar, but not: I suspect Gunnar is innocent.
    "vote LINK* OBJECT (?! s )",
    "VERB LINK* OBJECT (?! SOFT* IS SOFT* a? VERDICT )",
)
# I smell a wolf. It came back innocent. That has my vote.
_NAMELESS = pattern(
    "(?: i maybe )? SOFT*+ it? SOFT*+ (?: IS | shows )? SOFT*+ a?"
    "[wolf wolves good shady honest doomed favoured] there? i? maybe*"
)
# Not Leif. So is Leif. Leif too.
_ECHO = pattern("not (?: NAMES | me ) tonight?", "too IS? NAMES", "NAMES IS? too")
# I checked Gunnar. I saw Gunnar is a wolf. My scan on Gunnar.
_SCAN = pattern(
    "(?: ^ | i too? ) scanned on? ( NAMES | [you they] ) (?! s [_ vote says] )",
    "(?: ^ | i ) saw ( NAMES ) (?= $ | IS? a? SIDE )",
    "my scan+ (?: on ( NAMES ))?",
)
# Seer report: ... As the seeress, I ... Such an opening is a claim only if a verdict follows.
_HEADING = pattern(
    "(?: seer [_ says]? | seer? scan+ ) colon",
    "BREAK* as_seer (?: [i comma colon] | NAME )",
    "says seer stop",
)

# Who is meant
_WHO = pattern("WHO", "[here there]")
_NAMES = pattern("NAMES")
_LISTED_SELF = pattern("(?<= NAME and ) [i me] (?= are )", "[i me] (?= and NAME are )")
_ADDRESS = pattern(
    "^ ( NAMES ) (?: maybe* $ | [you why who] | [is are] you )",
    "you IS? SOFT* a? VERDICT ( NAME ) $",
)
_NEW_TOPIC = pattern("i? SOFT* (?: [scanned saw] | VERB on* )? NAME")
_SECOND_TOPIC = pattern("says .* NAME SOFT* (?: IS | VERDICT )", "scanned .* NAME")
_ANOTHERS_DOING = pattern(
    "(?: NAME | they ) [_ not maybe is are s]+ $", "[wolf wolves] [_ not maybe are]* $"
)

# What is meant of them
_AGAINST = pattern("[wolf wolves shady doomed vote suspect doubt]")
_FOR = pattern("[good honest seer trust favoured]")
_SIDE = pattern("SIDE")
_VERB = pattern("VERB")
_PRAISE = pattern("[good honest]")
_HEDGE = pattern("[maybe or suspect doubt trust]")
_DISBELIEF = pattern("not .* [maybe trust]", "doubt")
_PROPOSAL = pattern("[vote tonight]")
_WONDER = pattern("[who why]")


class Reading:
    """One message, read clause by clause."""

    def __init__(self, shaped: str, speaker: int) -> None:
        self._speaker = speaker
        self._named = seats_in(shaped)
        self._found: list[Remark] = []
        self._claims = self._asks = self._awaits_verdict = False
        self._last = Remark(Act.ACCUSE)
        parts = list(clauses(_LISTED_SELF.sub(of_seat(speaker), shaped)))
        addressed = [_addressee(clause) for clause in parts]
        self._they, self._you = "", next(filter(None, addressed), "")
        for clause, addressee in zip(parts, addressed, strict=True):
            self._you = addressee or self._you
            self._read(clause)
            self._follow(clause)
        if _HEADING.match(shaped):
            self._claims |= any(remark.is_flat for remark in self._found)

    @property
    def remarks(self) -> tuple[Remark, ...]:
        found = [Remark(Act.CLAIM), *map(_as_seen, self._found)] if self._claims else self._found
        judged = {self._speaker, *(remark.subject for remark in found)}
        named = [Remark(Act.NAME, seat) for seat in self._named if seat not in judged]
        asked = [Remark(Act.ASK)] if self._asks and not self._named else []
        return tuple(dict.fromkeys(found + named + asked))

    def _read(self, clause: Clause) -> None:
        said = clause.asserted
        if clause.is_question:
            self._asks |= bool(_WONDER.search(clause.rest)) or not (self._found or self._claims)
        elif scan := _SCAN.search(said):
            self._claims = True
            self._they = "".join(self._resolve(who) for who in scan.groups() if who) or self._they
        if not said:
            return
        if _ECHO.fullmatch(said):
            self._echo(clause)
        elif _NAMELESS.fullmatch(said):
            if not self._named and said.startswith(_NOT) and not clause.is_question:
                self._judge(_I + said, "", clause)
            elif self._is_of_topic(clause):
                self._judge(_THEY + said, "", clause)
        else:
            start = 0
            for found in _JUDGEMENT.finditer(said):
                if not clause.is_question or (_PROPOSAL.search(found[0]) and _YOU not in said):
                    self._judge(found[0], said[start : found.start()], clause)
                start = found.end()

    def _follow(self, clause: Clause) -> None:
        """Keeps track of whom "she" stands for: the first named, if that is beyond doubt."""
        whole = clause.asserted + clause.rest
        name = _NAMES.search(whole)
        self._awaits_verdict = bool(_NAMES.fullmatch(whole[-1:]))
        if not name or (clause.is_aside and not (clause.asserted and _NEW_TOPIC.match(whole))):
            return
        if _SECOND_TOPIC.search(clause.rest):
            self._they = ""
        elif name[0] != whole or not clause.follows_comma:
            self._they = name[0]

    def _is_of_topic(self, clause: Clause) -> bool:
        """Whether a verdict with no subject, as in "Gunnar? Wolf.", is on the last one named."""
        said, seats = clause.asserted, seats_in(self._they)
        if clause.is_question or any(remark.subject in seats for remark in self._found):
            return False
        if _SHADY in said:
            return True
        is_lone_word = _PRAISE.fullmatch(said)
        return not clause.is_aside and (self._awaits_verdict or self._claims or not is_lone_word)

    def _echo(self, clause: Clause) -> None:
        """The last judgement holds for "Leif too", and its opposite for "not Leif"."""
        said, last = clause.asserted, self._last
        is_same = _TOO in said
        if not clause.is_question and (last.subject is not None or not is_same):
            is_against = (last.act is Act.ACCUSE) == is_same
            self._note(said, is_against=is_against, is_flat=is_same and last.is_flat)

    def _judge(self, said: str, lead: str, clause: Clause) -> None:
        """`lead` is what came before in the clause, such as "I don't think"."""
        is_verb, is_side = _VERB.match(said), bool(_SIDE.search(said))
        is_history = _WAS in said and _SHADY not in said and not (is_side and self._claims)
        if is_history or (is_verb and _ANOTHERS_DOING.search(lead)):
            return
        noes = said.count(_NOT) + (lead.count(_NOT) if is_verb else bool(_DISBELIEF.search(lead)))
        is_against = bool(_AGAINST.search(said) or not _FOR.search(said)) != bool(noes % 2)
        is_sure = not (clause.is_hedged or _HEDGE.search(lead + said))
        if _SEER in said and not is_against:
            # Of another it is no verdict: by day it would be trust, and in council death.
            self._claims |= is_sure and self._speaker in self._subjects(said)
            self._last = Remark(Act.TRUST)
        elif _SEER in said and self._subjects(said) == [self._speaker]:
            self._found.append(Remark(Act.RECANT))
        else:
            self._note(said, is_against=is_against, is_flat=is_side and is_sure)

    def _note(self, said: str, *, is_against: bool, is_flat: bool) -> None:
        for seat in self._subjects(said):
            ground = Ground.SETTLED if is_against and _VOTE in said else Ground.HUNCH
            self._last = Remark(
                Act.ACCUSE if is_against else Act.TRUST, seat, ground, None, is_flat
            )
            if seat != self._speaker:
                self._found.append(self._last)
            elif not is_against:
                self._found.append(Remark(Act.DENY))

    def _subjects(self, said: str) -> list[int]:
        who = _WHO.search(said)
        return seats_in(self._resolve(who[0])) if who else []

    def _resolve(self, who: str) -> str:
        if who in (_I, _ME, _HERE):
            return of_seat(self._speaker)
        return self._you if who == _YOU else self._they if who in (_THEY, _THERE) else who


def _addressee(clause: Clause) -> str:
    found = _ADDRESS.search(clause.asserted + clause.rest)
    return found[1] or found[2] if found else ""


def _as_seen(remark: Remark) -> Remark:
    if not remark.is_flat:
        return remark
    act = Act.SAW_NIGHTWOLF if remark.act is Act.ACCUSE else Act.SAW_INNOCENT
    return Remark(act, remark.subject)
