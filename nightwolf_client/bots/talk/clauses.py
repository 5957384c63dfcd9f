"""Parts a message's shape into clauses, and leaves out what the speaker does not assert."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nightwolf_client.bots.talk.shapes import marks, pattern, shape

_STOP, _QUERY, _COMMA, _COLON, _AND, _BUT = marks("stop query comma colon and but")
_IS, _MAYBE, _IF, _WHO = marks("is maybe if who")

_QUOTATION = pattern("(?<= says ) [colon comma]? quote [^quote]*", "quote")
_LIST = pattern("NAME (?: comma? [and or]? NAME )+")
_LAST_LINK = pattern("( comma? [and or]? ) NAME $")
_LINK = pattern("[comma and]")
_CONJUNCTION = pattern("[and or]")
_SINGULAR = pattern("SOFT* [is s says did you wolf]")
_PLURAL = pattern("[are wolves]")
_TAKES_NAMES = pattern("[vote suspect doubt trust scanned on is are s]")
_LISTS_NAMES = pattern("[colon are]")
_LABEL = pattern(
    "(?<= NAME ) colon (?= SOFT* a? VERDICT )",
    "(?<= [wolf wolves good shady vote suspect trust] ) colon (?= NAMES (?! IS | VERDICT ))",
)
_AFTERTHOUGHT = pattern(
    "[comma stop] (?= i? maybe+ (?: [stop comma] | $ ))", "(?<= ^ maybe | ^ maybe ) comma"
)
_CLAUSE = pattern("( .*? ) ( BREAK )")

_QUESTION = pattern("NAMES? [why who]", "[is are was] not? (?: WHO | it | there )", "NAMES are you")
_ASIDE = pattern(
    "(?<! scan ) ( says )",
    "(?: NAME | [they you seer] ) [_ not maybe is was]* ( scanned )",
    "( saw ) NAMES (?= _ | VERB )",
    "( [did who why if] )",
)
_SPEECH = shape("says scanned")
_OWN = pattern("[i my]")


class Clause(NamedTuple):
    asserted: str
    """What the speaker says as their own."""
    rest: str
    """What is supposed, asked, or told of another's words and deeds."""
    opens_sentence: bool
    is_question: bool
    is_hedged: bool
    """By the clause before, or by an "if"."""
    is_aside: bool
    """Whether it follows, within its sentence, a report of what someone said or did."""


def clauses(shaped: str) -> Iterator[Clause]:
    shaped = _LIST.sub(_join_names, _QUOTATION.sub("", shaped))
    shaped = _AFTERTHOUGHT.sub("", _LABEL.sub(_IS, shaped))
    link, is_supposed, is_quoted, is_aside, is_hedged = _STOP, False, False, False, False
    for whole, end in _CLAUSE.findall(shaped + _STOP):
        if opens_sentence := link in (_STOP, _QUERY):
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
            opens_sentence,
            is_asked or end == _QUERY,
            is_hedged or turn == _IF,
            is_aside or is_relative,
        )
        is_supposed = (is_supposed or turn == _IF) and end != _BUT
        is_quoted |= bool(turn) and turn in _SPEECH
        is_aside |= bool(turn)
        is_hedged |= _MAYBE in whole
        link = end


def _join_names(names: re.Match[str]) -> str:
    """In "I trust Kari and Leif is a wolf" and "Unn, Leif is a wolf", Leif begins a new clause."""
    shaped, listed, (start, end) = names.string, names[0], names.span()
    before, last = shaped[max(start - 1, 0) : start], _LAST_LINK.search(listed)
    assert last  # noqa: S101
    has_conjunction = _CONJUNCTION.search(last[1])
    if _SINGULAR.match(shaped, end):
        is_list = bool(has_conjunction) and not (_AND in last[1] and _TAKES_NAMES.match(before))
    else:
        is_pair_by_comma = len(listed) == 3 and last[1] == _COMMA
        is_list = bool(
            not is_pair_by_comma or _PLURAL.match(shaped, end) or _LISTS_NAMES.match(before)
        )
    if is_list:
        return _LINK.sub("", listed)
    return _LINK.sub("", listed[: last.start()]) + _COMMA + listed[-1]
