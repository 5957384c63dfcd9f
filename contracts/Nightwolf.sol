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
    Position,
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
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";
import {NightwolfToken} from "./NightwolfToken.sol";

/// @notice See `INightwolf`.
contract Nightwolf is INightwolf, EIP712("Nightwolf", "1") {
    using BallotBox for BallotBox.Box;
    using History for bytes32;
    using Moves for Position;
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

    uint32 private constant DISCUSSION = 10 minutes;
    uint32 private constant VOTE = 1 minutes;
    uint32 private constant LATE_OPENING = 30 seconds;
    uint32 private constant DUSK = 30 seconds;
    uint32 private constant COUNCIL = 3 minutes;
    uint32 private constant HUNT = 1 minutes;
    uint256 private constant LOCAL_CHAIN = 31_337;

    bool public immutable EARLY_END = block.chainid == LOCAL_CHAIN;
    uint32 public immutable GRIEVANCE_WINDOW = block.chainid == LOCAL_CHAIN ? 2 minutes : 24 hours;
    NightwolfToken public immutable TOKEN = new NightwolfToken();
    IRules public immutable RULES;
    IProfiles public immutable PROFILES;
    address public immutable ORACLE;
    address public immutable DEVELOPERS;
    uint32 public immutable DAILY_CAP;

    mapping(uint64 id => Game) private _games;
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

    function open(uint64 id, Signature[] calldata joins, bytes32 commitment) external onlyOracle {
        Game storage game = _games[id];
        require(game.phase == Phase.Unopened, GameExists(id));
        require(joins.length == Deal.SEATS, WrongTableSize(joins.length));
        uint32 today = uint32(block.timestamp / 1 days);
        (_today, _openedToday) = (today, today == _today ? _openedToday + 1 : 1);
        require(_openedToday <= DAILY_CAP, DailyCapReached(DAILY_CAP));

        bytes32 domain = _domainSeparatorV4();
        address[] memory roster = new address[](joins.length);
        for (uint256 seat; seat < joins.length; ++seat) {
            roster[seat] = Signatures.joiner(domain, id, joins[seat]);
        }
        game.phase = Phase.Deal;
        game.living = SeatSets.table(joins.length);
        game.openedAt = uint64(block.timestamp);
        game.openedInBlock = uint64(block.number);
        game.rosterHash = keccak256(abi.encodePacked(roster));
        game.history = commitment;
        emit GameOpened(id, roster, commitment);
    }

    function deal(uint64 id, bytes32 blockHash, Roles calldata maskedRoles) external onlyOracle {
        Game storage game = _due(id, Phase.Deal);
        require(blockHash != 0 && blockHash == blockhash(game.openedInBlock), WrongBlockHash(blockHash));
        game.history = game.history.withDeal(blockHash, maskedRoles);
        emit RolesDealt(id, blockHash, maskedRoles);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Moves that bypass the relay

    function nominate(uint64 id, address[] calldata roster, Nomination calldata nomination) external {
        Game storage game = _running(id, Phase.Discussion);
        Position memory position = _position(game, game.moved);
        _nominate(_scope(id, game, roster), roster, position, nomination);
        (game.nominees, game.moved) = (position.nominees, position.moved);
    }

    function postBallot(uint64 id, address[] calldata roster, SealedBallot calldata ballot) external {
        Game storage game = _running(id, Phase.Vote);
        _checkBallot(_scope(id, game, roster), roster, _position(game, NO_SEATS), ballot);
        game.box.post(game.moved, ballot);
        game.moved = game.moved | SeatSets.only(ballot.seat);
        emit BallotPosted(id, ballot.seat, ballot.number);
    }

    function openBallot(uint64 id, Opening calldata opening) external {
        Game storage game = _running(id, Phase.Reveal);
        game.box.openPosted(game.moved, opening);
        emit BallotOpened(id, opening.seat, opening.choice);
    }

    // Closing phases

    function endEarly(uint64 id, address[] calldata roster, Signature[] calldata readies) external onlyOracle {
        require(EARLY_END, EarlyEndNotAllowed());
        Game storage game = _running(id, _games[id].phase);
        Signatures.Scope memory scope = _scope(id, game, roster);
        Position memory position = _position(game, NO_SEATS);
        Seats waiting = position.living;
        require(readies.length == waiting.count(), NotEveryoneReady(readies.length, waiting.count()));
        for (uint256 i; i < readies.length; ++i) {
            uint8 seat = waiting.lowest();
            position.check(Kind.Ready, seat, NOBODY);
            scope.checkMove(roster[seat], seat, Kind.Ready, 0, bytes32(uint256(position.phase)), readies[i]);
            waiting = waiting - SeatSets.only(seat);
        }
        game.deadline = uint32(block.timestamp);
        emit PhaseEndedEarly(id, game.deadline);
    }

    function closeDiscussion(uint64 id, address[] calldata roster, Nomination[] calldata nominations)
        external
        onlyOracle
    {
        Game storage game = _due(id, Phase.Discussion);
        Position memory position = _position(game, game.moved);
        if (nominations.length > 0) {
            Signatures.Scope memory scope = _scope(id, game, roster);
            for (uint256 i; i < nominations.length; ++i) {
                if (!position.moved.has(nominations[i].seat)) _nominate(scope, roster, position, nominations[i]);
            }
        }
        if (position.nominees.isEmpty()) return _begin(id, game, Phase.Dusk, DUSK);
        game.active = game.active | position.moved;
        (game.nominees, game.moved) = (position.nominees, NO_SEATS);
        _begin(id, game, Phase.Vote, VOTE);
    }

    function closeVote(uint64 id, address[] calldata roster, SealedBallot[] calldata ballots) external onlyOracle {
        Game storage game = _due(id, Phase.Vote);
        Signatures.Scope memory scope = _scope(id, game, roster);
        Position memory position = _position(game, NO_SEATS);
        Seats posted = game.moved;
        bytes32 relayed;
        for (uint256 i; i < ballots.length; ++i) {
            SealedBallot calldata ballot = ballots[i];
            if (game.box.overrides(posted, ballot)) continue;
            _checkBallot(scope, roster, position, ballot);
            position.moved = position.moved | SeatSets.only(ballot.seat);
            relayed = BallotBox.add(relayed, ballot.seat, ballot.commitment);
        }
        posted = posted - position.moved;
        game.box.relayed = relayed;
        game.active = game.active | position.moved | posted;
        game.moved = posted;
        emit BallotsSealed(id, position.moved, posted);
        _begin(id, game, Phase.Reveal, posted.isEmpty() ? 0 : LATE_OPENING);
    }

    function reveal(uint64 id, Opening[] calldata openings, Purge calldata purge) external onlyOracle {
        Game storage game = _due(id, Phase.Reveal);
        bytes memory choices = game.box.openAll(game.moved, openings, game.nominees, Deal.SEATS);
        uint8 purged = Tally.purged(game.nominees, choices);
        require(purge.seat == purged, WrongPurge(purged));
        (game.nominees, game.moved) = (NO_SEATS, NO_SEATS);
        emit BallotsRevealed(id, choices);
        if (purged != NOBODY) {
            _eliminate(game, SeatSets.only(purged));
            game.history = game.history.withPurge(game.day, purge);
            emit Purged(id, purge);
            if (purge.gameOver) return _begin(id, game, Phase.Ended, 0);
        }
        _begin(id, game, Phase.Dusk, DUSK);
    }

    function closeDusk(uint64 id) external onlyOracle {
        _nextTurn(id, _due(id, Phase.Dusk), Phase.Council);
    }

    function closeCouncil(uint64 id) external onlyOracle {
        _begin(id, _due(id, Phase.Council), Phase.Hunt, HUNT);
    }

    function closeHunt(uint64 id, Dawn calldata dawn) external onlyOracle {
        Game storage game = _due(id, Phase.Hunt);
        if (!dawn.taken.isEmpty()) _eliminate(game, dawn.taken);
        game.history = game.history.withDawn(game.day, dawn);
        emit DawnBroke(id, dawn);
        if (dawn.gameOver) return _begin(id, game, Phase.Ended, 0);
        _nextTurn(id, game, Phase.Discussion);
    }

    // Paying

    function settle(uint64 id, address[] calldata roster, Announcements calldata told, Secrets calldata secrets)
        external
    {
        Game storage game = _due(id, Phase.Ended);
        Table memory table = Table(_scope(id, game, roster).domain, id, roster);
        Verdict memory verdict = RULES.audit(table, Facts(game.history, game.openedAt, game.active), told, secrets);

        address[] memory winners = new address[](verdict.winners.count());
        uint256 found;
        for (uint256 seat; seat < roster.length; ++seat) {
            address player = verdict.players[seat];
            require(PROFILES.awardAddressOf(player) != address(0), NoProfile(player));
            if (verdict.winners.has(seat)) winners[found++] = player;
        }
        game.history = keccak256(abi.encodePacked(winners));
        emit GameSettled(id, verdict.outcome, verdict.roles, verdict.players, verdict.winners);
        if (found == 0) return _close(id, game);
        _begin(id, game, Phase.Settled, GRIEVANCE_WINDOW);
    }

    function finalize(uint64 id, address[] calldata winners) external {
        Game storage game = _due(id, Phase.Settled);
        require(keccak256(abi.encodePacked(winners)) == game.history, WrongWinners());
        _close(id, game);

        uint256[] memory shares = Ending.shares(winners.length);
        for (uint256 i; i < winners.length; ++i) {
            TOKEN.mint(PROFILES.awardAddressOf(winners[i]), shares[i]);
        }
        TOKEN.mint(DEVELOPERS, Ending.DEVELOPERS_PART);
    }

    function status(uint64 id) external view returns (Phase phase, uint16 day, uint32 deadline, Seats living) {
        Game storage game = _games[id];
        return (game.phase, game.day, game.deadline, game.living);
    }

    // Steps

    function _nominate(
        Signatures.Scope memory scope,
        address[] calldata roster,
        Position memory position,
        Nomination calldata nomination
    ) private {
        (uint8 seat, uint8 target) = (nomination.seat, nomination.target);
        position.check(Kind.Nominate, seat, target);
        scope.checkMove(roster[seat], seat, Kind.Nominate, 0, bytes32(uint256(target)), nomination.signature);
        position.moved = position.moved | SeatSets.only(seat);
        position.nominees = position.nominees | SeatSets.only(target);
        emit Nominated(scope.game, seat, target);
    }

    function _eliminate(Game storage game, Seats fallen) private {
        game.living = game.living - fallen;
        game.quietTurns = 0;
    }

    /// @dev Starts a day or a night, unless too many have passed without an elimination (E2).
    function _nextTurn(uint64 id, Game storage game, Phase first) private {
        if (game.quietTurns == Ending.QUIET_TURNS) return _begin(id, game, Phase.Ended, 0);
        ++game.quietTurns;
        if (first == Phase.Council) return _begin(id, game, first, COUNCIL);
        ++game.day;
        _begin(id, game, first, DISCUSSION);
    }

    function _begin(uint64 id, Game storage game, Phase phase, uint32 length) private {
        uint32 deadline = uint32(block.timestamp) + length;
        (game.phase, game.deadline) = (phase, deadline);
        emit PhaseBegan(id, game.day, phase, deadline);
    }

    /// @dev Makes a game final, and clears the hashes that nothing reads again, for the gas refund.
    function _close(uint64 id, Game storage game) private {
        (game.rosterHash, game.history, game.box.relayed) = (0, 0, 0);
        _begin(id, game, Phase.Finalized, 0);
    }

    // Checks

    /// @dev The game, if it is in `phase` and the deadline is still to come.
    function _running(uint64 id, Phase phase) private view returns (Game storage game) {
        game = _games[id];
        require(game.phase == phase, WrongPhase(game.phase));
        require(block.timestamp < game.deadline, TooLate(game.deadline));
    }

    /// @dev The game, if it is in `phase` and the deadline has come.
    function _due(uint64 id, Phase phase) private view returns (Game storage game) {
        game = _games[id];
        require(game.phase == phase, WrongPhase(game.phase));
        require(block.timestamp >= game.deadline, TooEarly(game.deadline));
    }

    /// @dev What today's moves must be signed for, if `roster` is the game's.
    function _scope(uint64 id, Game storage game, address[] calldata roster)
        private
        view
        returns (Signatures.Scope memory)
    {
        require(keccak256(abi.encodePacked(roster)) == game.rosterHash, WrongRoster());
        return Signatures.Scope(_domainSeparatorV4(), id, game.day);
    }

    /// @dev The roles stay empty: the contract does not know them, and no public move depends on them.
    function _position(Game storage game, Seats moved) private view returns (Position memory position) {
        position.phase = game.phase;
        position.day = game.day;
        position.living = game.living;
        position.nominees = game.nominees;
        position.moved = moved;
    }

    function _checkBallot(
        Signatures.Scope memory scope,
        address[] calldata roster,
        Position memory position,
        SealedBallot calldata ballot
    ) private pure {
        uint8 seat = ballot.seat;
        position.check(Kind.Vote, seat, NOBODY);
        scope.checkMove(roster[seat], seat, Kind.Vote, ballot.number, ballot.commitment, ballot.signature);
    }
}
