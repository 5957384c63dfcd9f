"""One statistical test for every lot: did each event come up about as often as its odds say?"""

from collections import Counter
from math import log

FALSE_ALARM = 1e-4
"""The most often that a fair sample is rejected."""


def outliers(trials, odds):
    """The events whose count a fair lot would not give, each with the share that it had.

    Each of the independent `trials` is the events that it had, and `odds` has every possible one.
    The limit is Chernoff's bound on each tail of each count, with the false alarms split evenly
    among them, so it holds however the events of one trial depend on each other.
    """
    counts = Counter()
    for events in trials:
        counts.update(events)
    limit = log(2 * len(odds) / FALSE_ALARM) / len(trials)
    shares = {event: counts[event] / len(trials) for event in {*odds, *counts}}
    return {
        event: share
        for event, share in shares.items()
        if event not in odds or _divergence(share, odds[event]) > limit
    }


def _divergence(seen, expected):
    """Kullback-Leibler, between two coins."""
    sides = (seen, expected), (1 - seen, 1 - expected)
    return sum(share * log(share / odds) for share, odds in sides if share)
