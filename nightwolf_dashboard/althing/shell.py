"""What every page of the Althing has around it."""

from nightwolf_client import NightwolfError
from nightwolf_dashboard.althing.boards import pages as boards
from nightwolf_dashboard.althing.court import pages as court
from nightwolf_dashboard.althing.people import pages as people
from nightwolf_dashboard.althing.tournaments import pages as tournaments
from nightwolf_dashboard.places import Place
from nightwolf_dashboard.visits import Visit

_PAGES = people.PAGES | boards.PAGES | court.PAGES | tournaments.PAGES


def show_althing(visit: Visit, place: Place) -> None:
    if place["althing"] not in _PAGES:
        raise NightwolfError("The Althing has no such page.")
    _PAGES[place["althing"]](visit, place)
