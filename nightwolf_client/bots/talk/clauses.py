"""Parts a message's shape into clauses, and leaves out what the speaker does not assert."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client.bots.talk.shapes import marks, pattern, shape

_STOP, _QUERY, _COMMA, _COLON, _AND, _BUT = marks("stop query comma colon and but")
_OR, _IS, _MAYBE, _IF, _WHO, _THEY = marks("or is maybe if who they")

_QUOTATION = pattern("(?<= says ) [colon comma]? quote [^quote]*", "quote")
_LIST = pattern("( NAME (?: comma? [and or]? NAME )* ) ( comma? [and or]? ) ( NAME )")
_LINK = pattern("[comma and]")
_SINGULAR = pattern("SOFT* [is s says did you wolf]")
_PLURAL = pattern("[are wolves]")
_TAKES_NAMES = pattern("[vote suspect doubt trust scanned on is are s]")
_LISTS_NAMES = pattern("[colon are]")
# Gunnar: wolf. Wolves: Kari, Leif.
_LABEL = pattern(
    "(?<= NAME ) colon (?= SOFT* a? VERDICT )",
    "(?<= [wolf wolves good shady vote suspect trust] ) colon (?= NAMES (?! IS | VERDICT ))",
)
# Gunnar is a wolf, I think. Maybe, Gunnar is a wolf.
_AFTERTHOUGHT = pattern(
    "[comma stop] (?= i? maybe+ (?: [stop comma] | $ ))", "(?<= ^ maybe ) comma"
)
# I scanned Olaf, who is innocent.
_RELATIVE = pattern("( (?: scanned | VERB on* ) NAME ) comma? who (?= IS )")
_CLAUSE = pattern("( .*? ) ( BREAK )")

_QUESTION = pattern("NAMES? [why who]", "[is are was] not? (?: WHO | it | there )", "NAMES are you")
# Where the speaker stops asserting. The group is the word that tells why.
_ASIDE = pattern(
    "(?<! scan ) ( says )",
    "(?: NAME | [they you seer] ) [_ not maybe is was]* ( scanned )",
    "( saw ) NAMES (?= _ | VERB )",
    "( [did who why if] )",
)
_SPEECH = shape("says scanned")
_OWN = pattern("[i my]", "it IS shady")
_OF_SOMEONE = pattern("NAME", "VERDICT", "[i they says scanned]")


class Clause(NamedTuple):
    asserted: str
    """What the speaker says as their own."""
    rest: str
    """What is supposed, asked, or told of another's words and deeds."""
    follows_comma: bool
    is_question: bool
    is_hedged: bool
    is_aside: bool
    """Whether it follows, within its sentence, a report of what someone said or did."""


def clauses(shaped: str) -> Iterator[Clause]:
    shaped = _LIST.sub(_join_names, _QUOTATION.sub("", shaped))
    shaped = _AFTERTHOUGHT.sub("", _LABEL.sub(_IS, shaped))
    shaped = _RELATIVE.sub(lambda named: named[1] + _COMMA + _THEY, shaped)
    link, is_supposed, is_quoted, is_aside, is_hedged = _STOP, False, False, False, False
    for whole, end in _CLAUSE.findall(shaped.rstrip(_STOP) + _STOP):
        if link in (_STOP, _QUERY):
            is_supposed = is_aside = False
        is_quoted &= link == _COLON or (link == _AND and not _OWN.match(whole))
        is_hedged &= link == _AND
        is_relative = link == _COMMA and whole.startswith(_WHO) and end != _QUERY
        is_asked = not is_relative and bool(_QUESTION.match(whole))
        aside = _ASIDE.search(whole)
        turn = aside[aside.lastindex or 0] if aside else ""
        length = 0 if is_supposed or is_quoted or is_asked else aside.start() if aside else None
        asserted = whole[:length]
        yield Clause(
            asserted,
            whole[len(asserted) :],
            link == _COMMA,
            is_asked or end == _QUERY,
            is_hedged or turn == _IF or _MAYBE in asserted,
            is_aside or is_relative,
        )
        is_supposed |= turn == _IF and bool(_OF_SOMEONE.search(whole, len(asserted)))
        is_supposed &= end != _BUT
        is_quoted |= bool(turn) and turn in _SPEECH
        is_aside |= bool(turn)
        is_hedged |= _MAYBE in whole
        link = end


def _join_names(names: re.Match[str]) -> str:
    """In "I trust Kari and Leif is a wolf" and "Unn, Leif is a wolf", Leif begins a new clause."""
    shaped, (start, end), (first, link, last) = names.string, names.span(), names.groups()
    before = shaped[max(start - 1, 0) : start]
    if _SINGULAR.match(shaped, end):
        is_list = _OR in link or (_AND in link and not _TAKES_NAMES.match(before))
    else:
        is_pair = len(first) == 1 and link == _COMMA
        is_list = not is_pair or bool(_PLURAL.match(shaped, end) or _LISTS_NAMES.match(before))
    return _LINK.sub("", names[0]) if is_list else _LINK.sub("", first) + _COMMA + last
