// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Nonces} from "@openzeppelin/contracts/utils/Nonces.sol";

import {Outcome, Verdict} from "./interfaces/AuditTypes.sol";
import {IIdentity} from "./interfaces/IIdentity.sol";
import {ITournaments} from "./interfaces/ITournaments.sol";
import {ONE_TOKEN, Payment, Signature} from "./interfaces/Types.sol";
import {House} from "./libraries/House.sol";
import {Payments} from "./libraries/Payments.sol";
import {Seats, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {NightwolfToken} from "./NightwolfToken.sol";
import {Treasury} from "./Treasury.sol";

/// @notice See `ITournaments`.
contract Tournaments is ITournaments, EIP712("Nightwolf Tournaments", "1"), Nonces {
    using Payments for NightwolfToken;
    using SafeERC20 for NightwolfToken;

    struct Table {
        uint256 tournament;
        bytes32 lot;
    }

    uint256 public constant POINT = 360_360;
    uint256 private constant FULL_TABLE = House.STANDARD_SEATS;
    uint256 private constant MOST_ENTRANTS = 169;
    uint256 private constant MOST_ROUNDS = 9;
    uint256 private constant LONGEST_NAME = 120;
    uint256 private constant LATEST_START = 90 days;
    uint256 private constant LONGEST_PAUSE = 1 weeks;
    uint256 private constant PATIENCE = 1 days;
    bytes32 private constant CREATE =
        keccak256("Tournament(string name,uint256 fee,uint256 rounds,uint256 startsAt,uint256 pause,uint256 nonce)");
    bytes32 private constant LEAVE = keccak256("Leave(uint256 tournament,uint256 nonce)");

    Treasury public immutable TREASURY;
    NightwolfToken public immutable TOKEN;
    IIdentity public immutable IDENTITY;
    address public immutable GAME;

    uint256 public count;
    mapping(uint256 id => Tournament) private _tournaments;
    mapping(uint256 id => mapping(address wallet => Entrant)) private _entrants;
    mapping(uint256 game => Table) private _tables;

    modifier onlyGame() {
        require(msg.sender == GAME, NotTheGame(msg.sender));
        _;
    }

    constructor(Treasury treasury, IIdentity identity) {
        (TREASURY, TOKEN, GAME, IDENTITY) = (treasury, treasury.TOKEN(), treasury.GAME(), identity);
    }

    // For players

    function create(address organiser, string calldata name, Plan calldata plan, Signature calldata signature)
        external
        returns (uint256 id)
    {
        bytes32 message = keccak256(abi.encode(CREATE, keccak256(bytes(name)), plan, _useNonce(organiser)));
        Signatures.checkWallet(_domainSeparatorV4(), message, signature, organiser);
        IDENTITY.check(organiser);
        checkPlan(name, plan);

        Tournament storage tournament = _tournaments[id = ++count];
        (tournament.stage, tournament.round, tournament.dueAt) = (Stage.Open, 1, uint48(plan.startsAt));
        (tournament.terms, tournament.plan) = (keccak256(abi.encode(id, organiser, name, plan)), plan);
        emit TournamentCreated(id, organiser, name, plan);
    }

    function enter(uint256 id, Payment calldata fee) external {
        Tournament storage tournament = _at(id, Stage.Open);
        require(!_entrants[id][fee.from].isIn, AlreadyEntered(fee.from));
        require(tournament.entrants.length < MOST_ENTRANTS, TournamentFull());
        IDENTITY.check(fee.from);
        _entrants[id][fee.from].isIn = true;
        tournament.entrants.push(fee.from);
        emit Entered(id, fee.from);
        TOKEN.collect(fee, tournament.plan.fee, tournament.terms);
    }

    function leave(uint256 id, address wallet, Signature calldata signature) external {
        address[] storage entrants = _at(id, Stage.Open).entrants;
        Signatures.checkWallet(
            _domainSeparatorV4(), keccak256(abi.encode(LEAVE, id, _useNonce(wallet))), signature, wallet
        );
        for (uint256 i; i < entrants.length; ++i) {
            if (entrants[i] != wallet) continue;
            entrants[i] = entrants[entrants.length - 1];
            entrants.pop();
        }
        _refund(id, wallet);
    }

    function refund(uint256 id, address wallet) external {
        _at(id, Stage.Cancelled);
        _refund(id, wallet);
    }

    // For the oracle

    function callRound(uint256 id, uint256 turnout) external {
        require(msg.sender == TREASURY.oracle(), NotTheOracle(msg.sender));
        Tournament storage tournament = _at(id, Stage.Running);
        require(block.timestamp >= tournament.dueAt && _isBetweenRounds(tournament), RoundNotDue());
        bool hasTable = turnout >= House.FEWEST_SEATS;
        bool fits = _isFinal(tournament) ? hasTable && turnout <= FULL_TABLE : turnout <= tournament.entrants.length;
        require(fits, WrongTurnout(turnout));
        emit RoundCalled(id, tournament.round, turnout);
        if (hasTable) tournament.unseated = uint8(turnout);
        else _endRound(id, tournament);
    }

    // For the game contract

    function seat(uint256 game, uint256 id, uint256 seats) external onlyGame returns (bytes32 terms, uint256 fee) {
        Tournament storage tournament = _at(id, Stage.Running);
        require(seats > 0 && seats == nextTable(tournament.unseated), UnevenTable(nextTable(tournament.unseated)));
        tournament.unseated -= uint8(seats);
        ++tournament.tables;
        _tables[game].tournament = id;
        emit TableOpened(id, tournament.round, game);
        return (ticketTerms(id, tournament.round), tournament.plan.fee);
    }

    function checkIn(uint256 game, address[] calldata players, bytes32 lot) external onlyGame {
        uint256 id = _tables[game].tournament;
        uint8 round = _tournaments[id].round;
        _tables[game].lot = lot;
        for (uint256 i; i < players.length; ++i) {
            Entrant storage entrant = _entrants[id][players[i]];
            require(entrant.isIn, NotAnEntrant(players[i]));
            require(entrant.seatedIn < round, PlayedTwice(players[i]));
            entrant.seatedIn = round;
        }
    }

    function spend(uint256 game, Verdict calldata verdict) external onlyGame returns (uint256 sent) {
        uint256 id = _tables[game].tournament;
        Tournament storage tournament = _tournaments[id];
        bool isVoid = verdict.outcome == Outcome.Void;
        if (!_isFinal(tournament)) {
            _scoreTable(id, verdict.players, isVoid ? SeatSets.table(verdict.players.length) : verdict.winners);
        } else if (!isVoid) {
            (tournament.stage, tournament.champion) = (Stage.Finished, _champion(id, verdict, _tables[game].lot));
            sent = tournament.plan.fee * tournament.entrants.length;
            emit Crowned(id, game, tournament.champion);
        }
        _closeTable(id, tournament);
        if (sent > 0) TOKEN.safeTransfer(address(TREASURY), sent);
    }

    function release(uint256 game) external onlyGame {
        uint256 id = _tables[game].tournament;
        _tournaments[id].hasLostTable = true;
        _closeTable(id, _tournaments[id]);
    }

    // For anyone

    function checkPlan(string calldata name, Plan calldata plan) public view {
        require(bytes(name).length > 0 && bytes(name).length <= LONGEST_NAME, BadTournamentName());
        require(plan.fee >= ONE_TOKEN, FeeTooSmall(plan.fee));
        require(plan.rounds > 0 && plan.rounds <= MOST_ROUNDS, BadRounds(plan.rounds));
        bool isAhead = plan.startsAt > block.timestamp;
        require(isAhead && plan.startsAt <= block.timestamp + LATEST_START, BadStart(plan.startsAt));
        require(plan.pause <= LONGEST_PAUSE, BadPause(plan.pause));
    }

    function tournamentOf(uint256 id) external view returns (Tournament memory tournament) {
        tournament = _tournaments[id];
        tournament.stage = _stage(_tournaments[id]);
    }

    function entrantOf(uint256 id, address wallet) external view returns (Entrant memory) {
        return _entrants[id][wallet];
    }

    function ticketTerms(uint256 id, uint256 round) public view returns (bytes32) {
        return keccak256(abi.encode(_tournaments[id].terms, round));
    }

    function nextTable(uint256 unseated) public pure returns (uint256) {
        return unseated == 0 ? 0 : Math.ceilDiv(unseated, Math.ceilDiv(unseated, FULL_TABLE));
    }

    // Steps

    function _refund(uint256 id, address wallet) private {
        require(_entrants[id][wallet].isIn, NotAnEntrant(wallet));
        _entrants[id][wallet].isIn = false;
        emit FeeRefunded(id, wallet);
        TOKEN.safeTransfer(wallet, _tournaments[id].plan.fee);
    }

    /// @dev A point for each seat, split among `scorers` (C2).
    function _scoreTable(uint256 id, address[] calldata players, Seats scorers) private {
        uint256 points = players.length * POINT / scorers.count();
        for (uint256 i; i < players.length; ++i) {
            _score(id, players[i], scorers.has(i) ? points : 0);
        }
    }

    function _score(uint256 id, address wallet, uint256 points) private {
        Entrant storage entrant = _entrants[id][wallet];
        (entrant.scoredIn, entrant.points) = (_tournaments[id].round, entrant.points + uint64(points));
        emit Scored(id, entrant.scoredIn, wallet, points);
    }

    function _closeTable(uint256 id, Tournament storage tournament) private {
        --tournament.tables;
        if (tournament.stage == Stage.Finished || !_isBetweenRounds(tournament)) return;
        if (!_isFinal(tournament)) return _endRound(id, tournament);
        tournament.stage = Stage.Cancelled;
        emit TournamentCancelled(id);
    }

    /// @dev Nobody knows who sat at a forfeit table, so its one point goes to all who have no other result.
    function _endRound(uint256 id, Tournament storage tournament) private {
        for (uint256 i; tournament.hasLostTable && i < tournament.entrants.length; ++i) {
            address wallet = tournament.entrants[i];
            if (_entrants[id][wallet].scoredIn < tournament.round) _score(id, wallet, POINT);
        }
        (tournament.hasLostTable, tournament.dueAt) = (false, uint48(block.timestamp + tournament.plan.pause));
        emit RoundEnded(id, tournament.round++, tournament.dueAt);
    }

    /// @dev The points are the high bits of a rank, and a lot the low ones (C3).
    function _champion(uint256 id, Verdict calldata verdict, bytes32 lot) private view returns (address champion) {
        uint256 best = 0;
        for (Seats left = verdict.winners; !left.isEmpty(); left = left.rest()) {
            address wallet = verdict.players[left.lowest()];
            uint256 rank =
                uint256(_entrants[id][wallet].points) << 192 | uint256(keccak256(abi.encode(lot, wallet))) >> 64;
            if (rank >= best) (best, champion) = (rank, wallet);
        }
    }

    // Checks

    function _at(uint256 id, Stage stage) private view returns (Tournament storage tournament) {
        tournament = _tournaments[id];
        require(_stage(tournament) == stage, WrongTournamentStage(_stage(tournament)));
    }

    /// @dev `Running` is never stored. A table that is not final holds off a cancellation, and anyone can end one.
    function _stage(Tournament storage tournament) private view returns (Stage) {
        if (tournament.stage != Stage.Open || block.timestamp < tournament.plan.startsAt) return tournament.stage;
        bool isStalled = tournament.tables == 0 && block.timestamp >= tournament.dueAt + PATIENCE;
        return isStalled || tournament.entrants.length < FULL_TABLE ? Stage.Cancelled : Stage.Running;
    }

    function _isFinal(Tournament storage tournament) private view returns (bool) {
        return tournament.round > tournament.plan.rounds;
    }

    function _isBetweenRounds(Tournament storage tournament) private view returns (bool) {
        return tournament.unseated == 0 && tournament.tables == 0;
    }
}
