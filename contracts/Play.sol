// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Games} from "./Games.sol";
import {
    Charter,
    Comeback,
    Dawn,
    Kind,
    Mode,
    Nomination,
    Opening,
    Phase,
    Poll,
    Purge,
    Roles,
    SealedBallot,
    Signature
} from "./interfaces/Types.sol";
import {BallotBox} from "./libraries/BallotBox.sol";
import {Ending} from "./libraries/Ending.sol";
import {History} from "./libraries/History.sol";
import {Moves} from "./libraries/Moves.sol";
import {Roster} from "./libraries/Roster.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";

/// @notice The part of `Nightwolf` from the deal to the end. It moves no token and calls no other contract.
abstract contract Play is Games {
    using BallotBox for BallotBox.Box;
    using History for bytes32;
    using Roster for bytes;
    using Signatures for Signatures.Scope;

    function deal(uint256 id, Charter calldata charter, bytes32 blockHash, Roles calldata maskedRoles)
        external
        onlyOracle(id)
    {
        Game storage game = _due(id, Phase.Deal);
        require(History.begin(charter) == game.history, WrongHistory());
        require(blockHash != 0 && blockHash == blockhash(charter.openedInBlock), WrongBlockHash(blockHash));
        game.history = game.history.withDeal(blockHash, maskedRoles);
        emit RolesDealt(id, blockHash, maskedRoles);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Moves that bypass the relay

    function nominate(uint256 id, bytes calldata roster, Nomination calldata nomination) external {
        Game storage game = _running(id, Phase.Discussion);
        _nominate(_scope(id, game, roster), roster, game.living, game.nominators, nomination);
        (game.nominees, game.nominators) =
        (game.nominees.with(nomination.target), game.nominators.with(nomination.seat));
    }

    function postBallot(uint256 id, bytes calldata roster, SealedBallot calldata ballot) external {
        Game storage game = _running(id, Phase.Vote);
        _checkBallot(_scope(id, game, roster), roster, game.living, NO_SEATS, ballot);
        game.box.post(game.posted, ballot);
        game.posted = game.posted.with(ballot.seat);
        emit BallotPosted(id, ballot.seat, ballot.number);
    }

    function openBallot(uint256 id, Opening calldata opening) external {
        Game storage game = _running(id, Phase.Reveal);
        game.box.openPosted(game.posted, opening);
        emit BallotOpened(id, opening.seat, opening.choice);
    }

    // Closing phases

    function endEarly(uint256 id, bytes calldata roster, Signature[] calldata readies) external onlyOracle(id) {
        (Phase phase,) = _clock(_games[id]);
        Game storage game = _running(id, phase);
        require(game.mode == Mode.Friendly ? game.rules.earlyEnd : EARLY_END, EarlyEndNotAllowed());
        Signatures.Scope memory scope = _scope(id, game, roster);
        Moves.checkTurn(Kind.Ready, phase, game.day);
        Seats waiting = game.living;
        require(readies.length == waiting.count(), NotEveryoneReady(readies.length, waiting.count()));
        for (uint256 i; i < readies.length; ++i) {
            uint256 seat = waiting.lowest();
            scope.checkMove(roster.keyOf(seat), seat, Kind.Ready, 0, bytes32(uint256(phase)), readies[i]);
            waiting = waiting.rest();
        }
        (game.phase, game.deadline) = (phase, uint32(block.timestamp));
        emit PhaseEndedEarly(id, phase, block.timestamp);
    }

    function closeDiscussion(uint256 id, bytes calldata roster, Nomination[] calldata nominations)
        external
        onlyOracle(id)
    {
        Game storage game = _due(id, Phase.Discussion);
        (Seats living, Seats nominees, Seats nominators) = (game.living, game.nominees, game.nominators);
        if (nominations.length > 0) {
            Signatures.Scope memory scope = _scope(id, game, roster);
            for (uint256 i; i < nominations.length; ++i) {
                Nomination calldata nomination = nominations[i];
                if (nominators.has(nomination.seat)) continue;
                _nominate(scope, roster, living, nominators, nomination);
                (nominees, nominators) = (nominees.with(nomination.target), nominators.with(nomination.seat));
            }
        }
        if (nominees.isEmpty()) return _nextTurn(id, game, Phase.Dusk);
        (game.nominees, game.nominators) = (nominees, nominators);
        _begin(id, game, Phase.Vote, _length(game, Phase.Vote));
    }

    function closeVote(uint256 id, bytes calldata roster, SealedBallot[] calldata ballots) external onlyOracle(id) {
        Game storage game = _due(id, Phase.Vote);
        Signatures.Scope memory scope = _scope(id, game, roster);
        Seats living = game.living;
        Poll memory poll = Poll(game.nominators, NO_SEATS, 0, game.posted);
        bytes32 relayed = 0;
        for (uint256 i; i < ballots.length; ++i) {
            SealedBallot calldata ballot = ballots[i];
            if (game.box.overrides(poll.posted, ballot)) continue;
            _checkBallot(scope, roster, living, poll.voters, ballot);
            _enroll(id, poll, ballot.seat, ballot.number);
            relayed = BallotBox.add(relayed, ballot.seat, ballot.commitment);
        }
        game.posted = poll.posted = poll.posted - poll.voters;
        for (Seats left = poll.posted; !left.isEmpty(); left = left.rest()) {
            _enroll(id, poll, left.lowest(), game.box.posted[left.lowest()].number);
        }
        bytes32 history = game.history.withPoll(scope.day, poll);
        game.history = history.withBallots(scope.day, relayed);
        emit BallotsSealed(id, poll, history);
        _begin(id, game, Phase.Reveal, poll.posted.isEmpty() ? 0 : Schedule.LATE_OPENING);
    }

    function reveal(uint256 id, bytes32 history, Opening[] calldata openings, Purge calldata purge)
        external
        onlyOracle(id)
    {
        Game storage game = _due(id, Phase.Reveal);
        (Tally memory tally, bytes memory votes, bytes32 relayed) = game.box.count(game.posted, openings, game.nominees);
        require(history.withBallots(game.day, relayed) == game.history, WrongOpenings());
        uint256 purged = tally.purged(game.nominees);
        require(purge.seat == purged, WrongPurge(purged));
        (game.nominees, game.nominators, game.posted) = (NO_SEATS, NO_SEATS, NO_SEATS);
        game.history = purged == NOBODY ? history : history.withPurge(game.day, purge);
        emit BallotsRevealed(id, votes);
        if (purged != NOBODY) {
            _eliminate(game, SeatSets.only(purged));
            emit Purged(id, purge);
            if (purge.gameOver) return _begin(id, game, Phase.Ended, 0);
        }
        _nextTurn(id, game, Phase.Dusk);
    }

    function readmit(uint256 id, Comeback calldata comeback) external onlyOracle(id) {
        // The recorded phase, not the clock's: this may come at any time before the night is closed.
        Game storage game = _games[id];
        require(game.phase == Phase.Dusk, WrongPhase(game.phase));
        require(block.timestamp >= game.deadline, TooEarly(game.deadline));
        require(!comeback.seats.isEmpty(), NobodyReturns());
        game.living = game.living | comeback.seats;
        game.history = game.history.withDusk(game.day, comeback);
        emit Readmitted(id, comeback);
        _begin(id, game, Phase.Council, _length(game, Phase.Council));
    }

    function closeHunt(uint256 id, Dawn calldata dawn) external onlyOracle(id) {
        Game storage game = _due(id, Phase.Hunt);
        Seats fallen = dawn.taken | dawn.caught;
        if (!fallen.isEmpty()) _eliminate(game, fallen);
        game.living = game.living | dawn.comeback.seats;
        game.history = game.history.withDawn(game.day, dawn);
        emit DawnBroke(id, dawn);
        if (dawn.gameOver) return _begin(id, game, Phase.Ended, 0);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Steps

    function _nominate(
        Signatures.Scope memory scope,
        bytes calldata roster,
        Seats living,
        Seats nominators,
        Nomination calldata nomination
    ) private {
        (uint256 seat, uint256 target) = (nomination.seat, nomination.target);
        Moves.checkTurn(Kind.Nominate, Phase.Discussion, scope.day);
        Moves.checkMover(living, nominators, seat);
        Moves.checkTarget(living, Kind.Nominate, seat, target);
        scope.checkMove(roster.keyOf(seat), seat, Kind.Nominate, 0, bytes32(target), nomination.signature);
        emit Nominated(scope.game, seat, target);
    }

    function _checkBallot(
        Signatures.Scope memory scope,
        bytes calldata roster,
        Seats living,
        Seats voters,
        SealedBallot calldata ballot
    ) private pure {
        uint256 seat = ballot.seat;
        Moves.checkMover(living, voters, seat);
        scope.checkMove(roster.keyOf(seat), seat, Kind.Vote, ballot.number, ballot.commitment, ballot.signature);
    }

    /// @dev Notes which of a seat's ballots stands, so that a receipt for a later one can be proved.
    function _enroll(uint256 id, Poll memory poll, uint256 seat, uint256 number) private {
        poll.voters = poll.voters.with(seat);
        if (number == 0) return;
        poll.recasts = BallotBox.add(poll.recasts, seat, bytes32(number));
        emit BallotRecast(id, seat, number);
    }

    function _eliminate(Game storage game, Seats fallen) private {
        game.living = game.living - fallen;
        game.quietTurns = 0;
    }

    /// @dev Starts a day, or the dusk that leads to a night, unless too many turns were quiet (E2). The bound
    /// on days stops an oracle that announces false deaths from holding a Friendly's tokens for good.
    function _nextTurn(uint256 id, Game storage game, Phase first) private {
        if (game.quietTurns == Ending.QUIET_TURNS || game.day > Ending.LAST_DAY) {
            return _begin(id, game, Phase.Ended, 0);
        }
        ++game.quietTurns;
        if (first == Phase.Discussion) ++game.day;
        _begin(id, game, first, _length(game, first));
    }
}
