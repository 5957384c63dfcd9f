// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";

import {INightwolf} from "./interfaces/INightwolf.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {IRules} from "./interfaces/IRules.sol";
import {
    Announcements,
    Dawn,
    Facts,
    Kind,
    Nomination,
    Opening,
    Phase,
    Purge,
    Roles,
    SealedBallot,
    Secrets,
    Signature,
    Table,
    Verdict
} from "./interfaces/Types.sol";
import {BallotBox} from "./libraries/BallotBox.sol";
import {Deal} from "./libraries/Deal.sol";
import {Ending} from "./libraries/Ending.sol";
import {History} from "./libraries/History.sol";
import {Moves} from "./libraries/Moves.sol";
import {Roster} from "./libraries/Roster.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";
import {NightwolfToken} from "./NightwolfToken.sol";

/// @notice See `INightwolf`.
contract Nightwolf is INightwolf, EIP712("Nightwolf", "1") {
    using BallotBox for BallotBox.Box;
    using History for bytes32;
    using Roster for bytes;
    using Signatures for Signatures.Scope;

    /// @dev The first seven fields share a slot, which is all that most transactions write.
    /// @param quietTurns Turns since the last elimination, the current one included.
    /// @param moved In discussion, seats that have nominated; then, seats whose posted ballot stands.
    /// @param active Seats that have nominated or cast a ballot (E4).
    /// @param history See `History`. Once the game is settled, the hash of the winners' wallets.
    struct Game {
        Phase phase;
        uint16 day;
        uint8 quietTurns;
        uint32 deadline;
        Seats living;
        Seats nominees;
        Seats moved;
        Seats active;
        uint64 openedAt;
        uint64 openedInBlock;
        bytes32 rosterHash;
        bytes32 history;
        BallotBox.Box box;
    }

    uint256 private constant LOCAL_CHAIN = 31_337;

    bool public immutable EARLY_END = block.chainid == LOCAL_CHAIN;
    uint32 public immutable GRIEVANCE_WINDOW = block.chainid == LOCAL_CHAIN ? 2 minutes : 24 hours;
    NightwolfToken public immutable TOKEN = new NightwolfToken();
    IRules public immutable RULES;
    IProfiles public immutable PROFILES;
    address public immutable ORACLE;
    address public immutable DEVELOPERS;
    uint32 public immutable DAILY_CAP;

    mapping(uint256 id => Game) private _games;
    uint32 private _today = uint32(block.timestamp / 1 days);
    uint32 private _openedToday;

    modifier onlyOracle() {
        require(msg.sender == ORACLE, NotTheOracle(msg.sender));
        _;
    }

    constructor(IRules rules, IProfiles profiles, address oracle, address developers, uint32 dailyCap) {
        require(oracle != address(0) && developers != address(0), ZeroAddress());
        (RULES, PROFILES, ORACLE, DEVELOPERS, DAILY_CAP) = (rules, profiles, oracle, developers, dailyCap);
    }

    // Opening

    function open(uint256 id, bytes calldata roster, bytes32 commitment) external onlyOracle {
        Game storage game = _games[id];
        require(game.phase == Phase.Unopened, GameExists(id));
        require(roster.size() == Deal.SEATS, WrongTableSize(roster.size()));
        uint32 today = uint32(block.timestamp / 1 days);
        (_today, _openedToday) = (today, today == _today ? _openedToday + 1 : 1);
        require(_openedToday <= DAILY_CAP, DailyCapReached(DAILY_CAP));

        game.phase = Phase.Deal;
        game.living = SeatSets.table(roster.size());
        game.openedAt = uint64(block.timestamp);
        game.openedInBlock = uint64(block.number);
        game.rosterHash = keccak256(roster);
        game.history = commitment;
        emit GameOpened(id, roster, commitment);
    }

    function deal(uint256 id, bytes32 blockHash, Roles calldata maskedRoles) external onlyOracle {
        Game storage game = _due(id, Phase.Deal);
        require(blockHash != 0 && blockHash == blockhash(game.openedInBlock), WrongBlockHash(blockHash));
        game.history = game.history.withDeal(blockHash, maskedRoles);
        emit RolesDealt(id, blockHash, maskedRoles);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Moves that bypass the relay

    function nominate(uint256 id, bytes calldata roster, Nomination calldata nomination) external {
        Game storage game = _running(id, Phase.Discussion);
        Moves.checkTurn(Kind.Nominate, Phase.Discussion, game.day);
        _nominate(_scope(id, game, roster), roster, game.living, game.moved, nomination);
        game.nominees = game.nominees | SeatSets.only(nomination.target);
        game.moved = game.moved | SeatSets.only(nomination.seat);
    }

    function postBallot(uint256 id, bytes calldata roster, SealedBallot calldata ballot) external {
        Game storage game = _running(id, Phase.Vote);
        _checkBallot(_scope(id, game, roster), roster, game.living, NO_SEATS, ballot);
        game.box.post(game.moved, ballot);
        game.moved = game.moved | SeatSets.only(ballot.seat);
        emit BallotPosted(id, ballot.seat, ballot.number);
    }

    function openBallot(uint256 id, Opening calldata opening) external {
        Game storage game = _running(id, Phase.Reveal);
        game.box.openPosted(game.moved, opening);
        emit BallotOpened(id, opening.seat, opening.choice);
    }

    // Closing phases

    function endEarly(uint256 id, bytes calldata roster, Signature[] calldata readies) external onlyOracle {
        require(EARLY_END, EarlyEndNotAllowed());
        (Phase phase,) = _clock(_games[id]);
        Game storage game = _running(id, phase);
        Signatures.Scope memory scope = _scope(id, game, roster);
        Moves.checkTurn(Kind.Ready, phase, game.day);
        Seats waiting = game.living;
        require(readies.length == waiting.count(), NotEveryoneReady(readies.length, waiting.count()));
        for (uint256 i; i < readies.length; ++i) {
            uint256 seat = waiting.lowest();
            scope.checkMove(roster.keyOf(seat), seat, Kind.Ready, 0, bytes32(uint256(phase)), readies[i]);
            waiting = waiting - SeatSets.only(seat);
        }
        (game.phase, game.deadline) = (phase, uint32(block.timestamp));
        emit PhaseEndedEarly(id, phase, block.timestamp);
    }

    function closeDiscussion(uint256 id, bytes calldata roster, Nomination[] calldata nominations) external onlyOracle {
        Game storage game = _due(id, Phase.Discussion);
        (Seats living, Seats nominees, Seats moved) = (game.living, game.nominees, game.moved);
        if (nominations.length > 0) {
            Signatures.Scope memory scope = _scope(id, game, roster);
            Moves.checkTurn(Kind.Nominate, Phase.Discussion, scope.day);
            for (uint256 i; i < nominations.length; ++i) {
                Nomination calldata nomination = nominations[i];
                if (moved.has(nomination.seat)) continue;
                _nominate(scope, roster, living, moved, nomination);
                nominees = nominees | SeatSets.only(nomination.target);
                moved = moved | SeatSets.only(nomination.seat);
            }
        }
        if (nominees.isEmpty()) return _nextTurn(id, game, Phase.Dusk);
        game.active = game.active | moved;
        (game.nominees, game.moved) = (nominees, NO_SEATS);
        _begin(id, game, Phase.Vote, Schedule.VOTE);
    }

    function closeVote(uint256 id, bytes calldata roster, SealedBallot[] calldata ballots) external onlyOracle {
        Game storage game = _due(id, Phase.Vote);
        Signatures.Scope memory scope = _scope(id, game, roster);
        (Seats living, Seats posted) = (game.living, game.moved);
        Seats relayed;
        bytes32 sealedHash;
        for (uint256 i; i < ballots.length; ++i) {
            SealedBallot calldata ballot = ballots[i];
            if (game.box.overrides(posted, ballot)) continue;
            _checkBallot(scope, roster, living, relayed, ballot);
            relayed = relayed | SeatSets.only(ballot.seat);
            sealedHash = BallotBox.add(sealedHash, ballot.seat, ballot.commitment);
        }
        posted = posted - relayed;
        game.box.relayed = sealedHash;
        game.active = game.active | relayed | posted;
        game.moved = posted;
        emit BallotsSealed(id, relayed, posted);
        _begin(id, game, Phase.Reveal, posted.isEmpty() ? 0 : Schedule.LATE_OPENING);
    }

    function reveal(uint256 id, Opening[] calldata openings, Purge calldata purge) external onlyOracle {
        Game storage game = _due(id, Phase.Reveal);
        (Tally memory tally, bytes memory votes) = game.box.count(game.moved, openings, game.nominees);
        uint256 purged = tally.purged(game.nominees);
        require(purge.seat == purged, WrongPurge(purged));
        (game.nominees, game.moved) = (NO_SEATS, NO_SEATS);
        emit BallotsRevealed(id, votes);
        if (purged != NOBODY) {
            _eliminate(game, SeatSets.only(purged));
            game.history = game.history.withPurge(game.day, purge);
            emit Purged(id, purge);
            if (purge.gameOver) return _begin(id, game, Phase.Ended, 0);
        }
        _nextTurn(id, game, Phase.Dusk);
    }

    function closeHunt(uint256 id, Dawn calldata dawn) external onlyOracle {
        Game storage game = _due(id, Phase.Hunt);
        if (!dawn.taken.isEmpty()) _eliminate(game, dawn.taken);
        game.history = game.history.withDawn(game.day, dawn);
        emit DawnBroke(id, dawn);
        if (dawn.gameOver) return _begin(id, game, Phase.Ended, 0);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Paying

    function settle(uint256 id, bytes calldata roster, Announcements calldata told, Secrets calldata secrets) external {
        Game storage game = _due(id, Phase.Ended);
        Table memory table = Table(_scope(id, game, roster).domain, id, roster);
        Verdict memory verdict = RULES.audit(table, Facts(game.history, game.openedAt, game.active), told, secrets);

        address[] memory winners = new address[](verdict.winners.count());
        uint256 found;
        for (uint256 seat; seat < roster.size(); ++seat) {
            address player = verdict.players[seat];
            require(PROFILES.awardAddressOf(player) != address(0), NoProfile(player));
            if (verdict.winners.has(seat)) winners[found++] = player;
        }
        game.history = keccak256(abi.encodePacked(winners));
        emit GameSettled(id, verdict.outcome, verdict.roles, verdict.players, verdict.winners);
        if (found == 0) return _close(id, game);
        _begin(id, game, Phase.Settled, GRIEVANCE_WINDOW);
    }

    function finalize(uint256 id, address[] calldata winners) external {
        Game storage game = _due(id, Phase.Settled);
        require(keccak256(abi.encodePacked(winners)) == game.history, WrongWinners());
        _close(id, game);

        uint256[] memory shares = Ending.shares(winners.length);
        for (uint256 i; i < winners.length; ++i) {
            TOKEN.mint(PROFILES.awardAddressOf(winners[i]), shares[i]);
        }
        TOKEN.mint(DEVELOPERS, Ending.DEVELOPERS_PART);
    }

    function status(uint256 id) external view returns (Phase phase, uint256 day, uint256 deadline, Seats living) {
        Game storage game = _games[id];
        (phase, deadline) = _clock(game);
        (day, living) = (game.day, game.living);
    }

    // Steps

    function _nominate(
        Signatures.Scope memory scope,
        bytes calldata roster,
        Seats living,
        Seats moved,
        Nomination calldata nomination
    ) private {
        (uint256 seat, uint256 target) = (nomination.seat, nomination.target);
        Moves.checkMover(living, moved, seat);
        Moves.checkTarget(living, target);
        scope.checkMove(roster.keyOf(seat), seat, Kind.Nominate, 0, bytes32(target), nomination.signature);
        emit Nominated(scope.game, seat, target);
    }

    function _eliminate(Game storage game, Seats fallen) private {
        game.living = game.living - fallen;
        game.quietTurns = 0;
    }

    /// @dev Starts a day, or the dusk that leads to a night, unless too many turns were quiet (E2).
    function _nextTurn(uint256 id, Game storage game, Phase first) private {
        if (game.quietTurns == Ending.QUIET_TURNS) return _begin(id, game, Phase.Ended, 0);
        ++game.quietTurns;
        if (first == Phase.Dusk) return _begin(id, game, first, Schedule.DUSK);
        ++game.day;
        _begin(id, game, first, Schedule.DISCUSSION);
    }

    function _begin(uint256 id, Game storage game, Phase phase, uint256 length) private {
        uint256 deadline = block.timestamp + length;
        (game.phase, game.deadline) = (phase, uint32(deadline));
        emit PhaseBegan(id, game.day, phase, deadline);
    }

    /// @dev Makes a game final, and clears the hashes that nothing reads again, for the gas refund.
    function _close(uint256 id, Game storage game) private {
        (game.rosterHash, game.history, game.box.relayed) = (0, 0, 0);
        _begin(id, game, Phase.Finalized, 0);
    }

    // Checks

    function _clock(Game storage game) private view returns (Phase phase, uint256 deadline) {
        return Schedule.phaseAt(game.phase, game.deadline, block.timestamp);
    }

    /// @dev The game, if it is in `phase` and the deadline is still to come.
    function _running(uint256 id, Phase phase) private view returns (Game storage game) {
        game = _games[id];
        (Phase current, uint256 deadline) = _clock(game);
        require(current == phase, WrongPhase(current));
        require(block.timestamp < deadline, TooLate(deadline));
    }

    /// @dev The game, if it is in `phase` and the deadline has come.
    function _due(uint256 id, Phase phase) private view returns (Game storage game) {
        game = _games[id];
        (Phase current, uint256 deadline) = _clock(game);
        require(current == phase, WrongPhase(current));
        require(block.timestamp >= deadline, TooEarly(deadline));
    }

    /// @dev What today's moves must be signed for, if `roster` is the game's.
    function _scope(uint256 id, Game storage game, bytes calldata roster)
        private
        view
        returns (Signatures.Scope memory)
    {
        require(keccak256(roster) == game.rosterHash, WrongRoster());
        return Signatures.Scope(_domainSeparatorV4(), id, game.day);
    }

    function _checkBallot(
        Signatures.Scope memory scope,
        bytes calldata roster,
        Seats living,
        Seats moved,
        SealedBallot calldata ballot
    ) private pure {
        uint256 seat = ballot.seat;
        Moves.checkMover(living, moved, seat);
        scope.checkMove(roster.keyOf(seat), seat, Kind.Vote, ballot.number, ballot.commitment, ballot.signature);
    }
}
