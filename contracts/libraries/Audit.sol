// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Chapter, Epilogue, Marker, Page, Progress, Prologue, Ticket, Verdict} from "../interfaces/AuditTypes.sol";
import {IErrors} from "../interfaces/IErrors.sol";
import {
    Charter,
    Comeback,
    Dawn,
    Hidden,
    Kind,
    Mode,
    Poll,
    Purge,
    Roles,
    SecretMove,
    Standing
} from "../interfaces/Types.sol";
import {Deal} from "./Deal.sol";
import {Ending} from "./Ending.sol";
import {History} from "./History.sol";
import {Omission} from "./Omission.sol";
import {Pads} from "./Pads.sol";
import {Roster} from "./Roster.sol";
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./Seats.sol";
import {Signatures} from "./Signatures.sol";
import {Turns} from "./Turns.sol";

/// @notice Replays the secret half of a game and compares it with all that the oracle announced.
/// @dev It takes the saga's word for what was announced. The caller must compare the last page's
/// `history` with the game's own, and the roster with its hash.
library Audit {
    using History for bytes32;
    using Roster for bytes;
    using Signatures for Signatures.Scope;

    struct Replay {
        Signatures.Scope scope;
        Hidden hidden;
        Progress progress;
    }

    /// @return The progress, and the verdict if this page reaches the last day.
    function run(bytes calldata roster, Page calldata page) internal pure returns (Progress memory, Verdict memory) {
        Prologue calldata prologue = page.prologue;
        Charter memory charter = prologue.charter;
        Replay memory replay =
            Replay(Signatures.Scope(charter.domain, charter.game, 0), _hidden(prologue), page.progress);
        Progress memory progress = replay.progress;

        require(Deal.commitment(prologue.secret, prologue.tickets) == charter.commitment, IErrors.WrongSecret());
        bytes32 dealt = History.begin(charter).withDeal(prologue.blockHash, prologue.maskedRoles);
        Roles memory roles = Deal.roles(replay.hidden, charter.deck);
        if (progress.day == 0) {
            _checkRoles(Pads.maskRoles(replay.hidden.pads, roles), prologue.maskedRoles);
            Standing memory standing = Standing(SeatSets.table(roster.size()), NO_SEATS, NO_SEATS, NO_SEATS, roles);
            replay.progress = progress = Progress(0, dealt, dealt, 0, NO_SEATS, NO_SEATS, standing);
        }
        require(progress.prologue == dealt, IErrors.WrongPage());

        for (uint256 i; i < page.chapters.length; ++i) {
            _replay(replay, roster, page.chapters[i]);
        }
        require(page.chapters.length > 0 && progress.day <= page.lastDay, IErrors.WrongPage());

        // It stays empty until the last page.
        // slither-disable-next-line uninitialized-local
        Verdict memory verdict;
        if (progress.day == page.lastDay) {
            _checkEpilogue(replay, roster, page.epilogue, charter.mode);
            verdict = _verdict(charter, progress, roles);
            verdict.players = _checkTickets(charter, roster, prologue.tickets, verdict.returned);
        }
        return (progress, verdict);
    }

    function _hidden(Prologue calldata prologue) private pure returns (Hidden memory) {
        Ticket[] calldata tickets = prologue.tickets;
        bytes32[] memory pads = new bytes32[](2 * tickets.length);
        for (uint256 seat; seat < tickets.length; ++seat) {
            bytes32[2] calldata pad = tickets[seat].pad;
            (pads[2 * seat], pads[2 * seat + 1]) = (pad[0], pad[1]);
        }
        return Hidden(prologue.secret, prologue.blockHash, pads);
    }

    function _checkRoles(Roles memory truth, Roles calldata told) private pure {
        Seats misled = (truth.nightwolves ^ told.nightwolves) | (truth.seeresses ^ told.seeresses)
            | (truth.doctors ^ told.doctors);
        require(misled.isEmpty(), IErrors.WrongRoles(misled));
    }

    // A day and its night

    function _replay(Replay memory replay, bytes calldata roster, Chapter calldata told) private pure {
        Progress memory progress = replay.progress;
        uint256 day = replay.scope.day = ++progress.day;
        Poll memory poll = told.poll;
        progress.transcript = Omission.extend(progress.transcript, Omission.leaf(poll, told.dawn.movesHash));
        if (!poll.nominators.isEmpty()) {
            progress.history = progress.history.withPoll(day, poll);
            progress.active = progress.active | poll.nominators | poll.voters;
        }
        if (told.purge.seat != NOBODY) {
            progress.history = progress.history.withPurge(day, told.purge);
            _checkPurge(day, told.purge, Turns.purge(progress.standing, told.purge.seat));
        }
        if (told.dawn.movesHash == 0) return; // The game ended by day.

        _checkSignatures(replay, roster, told.moves);
        if (!told.dusk.seats.isEmpty()) progress.history = progress.history.withDusk(day, told.dusk);
        _checkComeback(day, told.dusk, Turns.dusk(replay.hidden, progress.standing, told.moves));
        progress.history = progress.history.withDawn(day, told.dawn);
        (Dawn memory truth, Seats active) = Turns.dawn(replay.hidden, progress.standing, day, told.moves);
        _checkDawn(day, told.dawn, truth);
        progress.active = progress.active | active;
    }

    function _checkSignatures(Replay memory replay, bytes calldata roster, SecretMove[] calldata moves) private pure {
        for (uint256 i; i < moves.length; ++i) {
            SecretMove calldata move = moves[i];
            uint256 seat = move.seat;
            replay.scope
                .checkMove(roster.keyOf(seat), seat, move.kind, move.number, bytes32(move.target), move.signature);
            replay.progress.signers = replay.progress.signers.with(seat);
        }
    }

    function _checkPurge(uint256 day, Purge calldata told, Purge memory truth) private pure {
        require(told.wasNightwolf == truth.wasNightwolf, IErrors.WrongFaction(day));
        require(
            told.nightwolves == truth.nightwolves && told.innocents == truth.innocents,
            IErrors.WrongCount(day, truth.nightwolves, truth.innocents)
        );
        _checkEnding(day, told.gameOver, truth.gameOver);
    }

    function _checkDawn(uint256 day, Dawn calldata told, Dawn memory truth) private pure {
        require(told.movesHash == truth.movesHash, IErrors.WrongSecretMoves(day));
        require(
            told.taken == truth.taken && told.caught == truth.caught, IErrors.WrongDeath(day, truth.taken, truth.caught)
        );
        require(told.answers == truth.answers, IErrors.WrongScan(day, told.answers ^ truth.answers));
        _checkEnding(day, told.gameOver, truth.gameOver);
        _checkComeback(day, told.comeback, truth.comeback);
    }

    function _checkComeback(uint256 day, Comeback calldata told, Comeback memory truth) private pure {
        Seats wronged = (told.seats ^ truth.seats) | (told.factions ^ truth.factions);
        require(wronged.isEmpty(), IErrors.WrongReentry(day, wronged));
    }

    function _checkEnding(uint256 day, bool toldOver, bool over) private pure {
        require(over || !toldOver, IErrors.EndedEarly(day));
        require(toldOver || !over, IErrors.EndedLate(day));
    }

    // The last page

    /// @dev A seat key signs for one game only, so anything that it signed shows that its ticket was used nowhere else.
    /// A tournament's ticket needs no such proof: it names a round, in which `Tournaments` seats its wallet once.
    function _checkEpilogue(Replay memory replay, bytes calldata roster, Epilogue calldata epilogue, Mode mode)
        private
        pure
    {
        (Progress memory progress, Signatures.Scope memory scope) = (replay.progress, replay.scope);
        scope.day = 0;
        for (uint256 i; i < epilogue.markers.length; ++i) {
            Marker calldata marker = epilogue.markers[i];
            scope.checkMove(roster.keyOf(marker.seat), marker.seat, Kind.Spoke, 0, 0, marker.signature);
            progress.active = progress.active.with(marker.seat);
        }
        Seats silent = SeatSets.table(roster.size()) - progress.active - progress.signers;
        if (mode == Mode.Tournament) silent = NO_SEATS;
        require(epilogue.joins.length == silent.count(), IErrors.JoinsMissing(silent));
        for (uint256 i; i < epilogue.joins.length; ++i) {
            scope.checkJoin(roster.keyOf(silent.lowest()), silent.lowest(), epilogue.joins[i]);
            silent = silent.rest();
        }
    }

    function _verdict(Charter memory charter, Progress memory progress, Roles memory dealt)
        private
        pure
        returns (Verdict memory verdict)
    {
        Standing memory standing = progress.standing;
        (verdict.mode, verdict.stake, verdict.transcript) = (charter.mode, charter.stake, progress.transcript);
        (verdict.roles, verdict.returned) = (dealt, standing.returned);
        (verdict.eligible, verdict.openedAt) = (progress.active, charter.openedAt);
        verdict.turned = standing.returned & standing.roles.nightwolves;
        (verdict.outcome, verdict.winners) = Ending.result(standing, progress.active);
    }

    function _checkTickets(Charter memory charter, bytes calldata roster, Ticket[] calldata tickets, Seats returned)
        private
        pure
        returns (address[] memory players)
    {
        bool isFriendly = charter.mode == Mode.Friendly;
        players = new address[](roster.size());
        uint256 marks = 0; // A Bloom filter, which spares nearly every wallet the search for its twin.
        for (uint256 seat; seat < players.length; ++seat) {
            Ticket calldata ticket = tickets[seat];
            require(ticket.expiry >= charter.openedAt, IErrors.TicketExpired(seat, ticket.expiry));
            // A Friendly's bond is posted openly, and so needs no consent here.
            bool mayReturn = charter.reentry && (isFriendly || ticket.reentryBond);
            require(mayReturn || !returned.has(seat), IErrors.NoWayBack(seat));
            address player = players[seat] = Signatures.holder(charter, roster.keyOf(seat), ticket);
            uint256 mark = 1 << uint8(uint160(player)) | 1 << uint8(uint160(player) >> 8);
            for (uint256 other; marks & mark == mark && other < seat; ++other) {
                require(players[other] != player, IErrors.SeatedTwice(player));
            }
            marks |= mark;
        }
        require(!isFriendly || keccak256(abi.encodePacked(players)) == charter.players, IErrors.WrongPlayers());
    }
}
