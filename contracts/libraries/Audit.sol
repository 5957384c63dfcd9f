// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IErrors} from "../interfaces/IErrors.sol";
import {
    Announcements,
    Dawn,
    Facts,
    Kind,
    Marker,
    NightMove,
    Outcome,
    Purge,
    Roles,
    Secrets,
    Signature,
    Table,
    Ticket,
    Verdict
} from "../interfaces/Types.sol";
import {Deal} from "./Deal.sol";
import {Ending} from "./Ending.sol";
import {History} from "./History.sol";
import {Pads} from "./Pads.sol";
import {Roster} from "./Roster.sol";
import {NOBODY, Seats, SeatSets} from "./Seats.sol";
import {Signatures} from "./Signatures.sol";
import {Turns} from "./Turns.sol";

/// @notice Replays the secret half of a game and compares it with all that the oracle announced.
library Audit {
    using Roster for bytes;

    struct Replay {
        Signatures.Scope scope;
        bytes32[] pads;
        Roles roles;
        Seats living;
        Seats active;
    }

    function run(Table calldata table, Facts calldata facts, Announcements calldata told, Secrets calldata secrets)
        internal
        pure
        returns (Verdict memory verdict)
    {
        require(History.hash(told) == facts.history, IErrors.WrongHistory());
        require(Deal.commitment(secrets.secret, secrets.tickets) == told.commitment, IErrors.WrongSecret());

        Replay memory replay;
        replay.scope = Signatures.Scope(table.domain, table.game, 0);
        replay.living = SeatSets.table(table.roster.size());
        replay.active = facts.active | _speakers(replay.scope, table.roster, secrets.markers);
        (verdict.players, replay.pads) = _checkTickets(table, facts.openedAt, secrets.tickets);
        verdict.roles = replay.roles = Deal.roles(secrets.secret, told.blockHash);
        _checkRoles(Pads.maskRoles(replay.pads, replay.roles), told.maskedRoles);

        for (uint256 i; i < told.purges.length; ++i) {
            ++replay.scope.day;
            if (told.purges[i].seat != NOBODY) _checkPurge(replay, told.purges[i]);
            if (i < told.dawns.length) {
                _checkNightMoves(replay, table.roster, secrets.nights[i].moves);
                _checkDawn(replay, secrets.secret, secrets.nights[i].moves, told.dawns[i]);
            }
        }
        _checkJoins(replay, table.roster, secrets.joins);

        // A game that ended undecided ran out of turns (E2); one with no eligible survivor is void too (E4).
        verdict.outcome = Ending.outcome(replay.living, replay.roles.nightwolves);
        if (verdict.outcome != Outcome.Undecided) verdict.winners = replay.living & replay.active;
        if (verdict.winners.isEmpty()) verdict.outcome = Outcome.Void;
    }

    function _checkTickets(Table calldata table, uint256 openedAt, Ticket[] calldata tickets)
        private
        pure
        returns (address[] memory players, bytes32[] memory pads)
    {
        players = new address[](table.roster.size());
        pads = new bytes32[](players.length);
        for (uint256 seat; seat < players.length; ++seat) {
            Ticket calldata ticket = tickets[seat];
            require(ticket.expiry >= openedAt, IErrors.TicketExpired(seat, ticket.expiry));
            address player = Signatures.holder(table.domain, table.roster.keyOf(seat), ticket);
            for (uint256 other; other < seat; ++other) {
                require(players[other] != player, IErrors.SeatedTwice(player));
            }
            (players[seat], pads[seat]) = (player, ticket.pad);
        }
    }

    function _speakers(Signatures.Scope memory scope, bytes calldata roster, Marker[] calldata markers)
        private
        pure
        returns (Seats speakers)
    {
        for (uint256 i; i < markers.length; ++i) {
            uint256 seat = markers[i].seat;
            Signatures.checkMove(scope, roster.keyOf(seat), seat, Kind.Spoke, 0, 0, markers[i].signature);
            speakers = speakers | SeatSets.only(seat);
        }
    }

    /// @dev A seat key signs for one game only, so this shows that its ticket was used nowhere else.
    function _checkJoins(Replay memory replay, bytes calldata roster, Signature[] calldata joins) private pure {
        Seats silent = SeatSets.table(roster.size()) - replay.active;
        require(joins.length == silent.count(), IErrors.JoinsMissing(silent));
        for (uint256 i; i < joins.length; ++i) {
            uint256 seat = silent.lowest();
            Signatures.checkJoin(replay.scope, roster.keyOf(seat), seat, joins[i]);
            silent = silent - SeatSets.only(seat);
        }
    }

    function _checkRoles(Roles memory truth, Roles calldata told) private pure {
        Seats misled = (truth.nightwolves ^ told.nightwolves) | (truth.seeresses ^ told.seeresses);
        require(misled.isEmpty(), IErrors.WrongRoles(misled));
    }

    function _checkPurge(Replay memory replay, Purge calldata told) private pure {
        uint256 day = replay.scope.day;
        Purge memory truth = Turns.purge(replay.living, replay.roles.nightwolves, told.seat);
        require(told.wasNightwolf == truth.wasNightwolf, IErrors.WrongFaction(day));
        require(
            told.nightwolves == truth.nightwolves && told.innocents == truth.innocents,
            IErrors.WrongCount(day, truth.nightwolves, truth.innocents)
        );
        _checkEnding(day, told.gameOver, truth.gameOver);
        replay.living = replay.living - SeatSets.only(told.seat);
    }

    function _checkNightMoves(Replay memory replay, bytes calldata roster, NightMove[] calldata moves) private pure {
        for (uint256 i; i < moves.length; ++i) {
            NightMove calldata move = moves[i];
            (Kind kind, uint256 seat) = (move.kind, move.seat);
            bytes32 target = bytes32(move.target);
            Signatures.checkMove(replay.scope, roster.keyOf(seat), seat, kind, move.number, target, move.signature);
            if (kind != Kind.Feint) replay.active = replay.active | SeatSets.only(seat);
        }
    }

    function _checkDawn(Replay memory replay, bytes32 secret, NightMove[] calldata moves, Dawn calldata told)
        private
        pure
    {
        uint256 day = replay.scope.day;
        Dawn memory truth = Turns.dawn(secret, replay.pads, replay.roles, day, replay.living, moves);
        require(told.movesHash == truth.movesHash, IErrors.WrongNightMoves(day));
        require(told.taken == truth.taken, IErrors.WrongDeath(day, truth.taken));
        require(told.answers == truth.answers, IErrors.WrongScan(day, told.answers ^ truth.answers));
        _checkEnding(day, told.gameOver, truth.gameOver);
        replay.living = replay.living - truth.taken;
    }

    function _checkEnding(uint256 day, bool toldOver, bool over) private pure {
        require(over || !toldOver, IErrors.EndedEarly(day));
        require(toldOver || !over, IErrors.EndedLate(day));
    }
}
