"""A message's shape is one character for each sense or name, so that patterns can search it.

A pattern is a regular expression over the senses in words.toml and the groups below.
"""

import re

from nightwolf_client.bots.talk.words import SENSES

_FIRST_SENSE, _FIRST_SEAT, _LAST_SEAT = 0x100, 0x201, 0x2FF
_VOCABULARY = sorted({word for sense in SENSES.values() for word in sense.split()})
_TERMS = {sense: chr(_FIRST_SENSE + number) for number, sense in enumerate(_VOCABULARY)}
ANYONE = chr(_FIRST_SEAT - 1)
"""A name that could be more than one seat's."""


def shape(text: str) -> str:
    return re.sub(r"\b[A-Za-z_]+\b", lambda term: _TERMS[term[0]], text).replace(" ", "")


def marks(text: str) -> list[str]:
    return list(shape(text))


def pattern(*choices: str) -> re.Pattern[str]:
    return re.compile(shape(" | ".join(choices)))


def of_seat(seat: int | None) -> str:
    return ANYONE if seat is None else chr(_FIRST_SEAT + seat)


def seats_in(shaped: str) -> list[int]:
    return [ord(mark) - _FIRST_SEAT for mark in shaped if mark > ANYONE]


_TERMS["NAME"] = f"[{ANYONE}-{chr(_LAST_SEAT)}]"
for _group, _meaning in {
    "NAMES": "(?: NAME (?: or? NAME )*+ )",
    "WHO": "(?: NAMES | [i me you they] )",
    "OBJECT": "(?: NAMES | [me you they there] )",
    "LINK": "[on is are s maybe not]",
    "IS": "[is are s was]",
    "SOFT": "[not maybe too]",
    "SIDE": "[wolf wolves good]",
    "VERDICT": "[wolf wolves good shady honest seer]",
    "VERB": "[vote suspect doubt trust]",
    "BREAK": "[stop query comma colon and but]",
}.items():
    _TERMS[_group] = shape(_meaning)
