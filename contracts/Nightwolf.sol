// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";

import {Court} from "./Court.sol";
import {Evidence, Outcome, Page, Progress, Receipt, Verdict} from "./interfaces/AuditTypes.sol";
import {IAuditor} from "./interfaces/IAuditor.sol";
import {IIdentity} from "./interfaces/IIdentity.sol";
import {ILobbies} from "./interfaces/ILobbies.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {ITournaments} from "./interfaces/ITournaments.sol";
import {ITreasury} from "./interfaces/ITreasury.sol";
import {IVenue} from "./interfaces/IVenue.sol";
import {Charter, Fault, HouseRules, LOCAL_CHAIN, Mode, ONE_TOKEN, Phase, Start} from "./interfaces/Types.sol";
import {History} from "./libraries/History.sol";
import {House} from "./libraries/House.sol";
import {Roster} from "./libraries/Roster.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {NO_SEATS, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Lobbies} from "./Lobbies.sol";
import {Play} from "./Play.sol";
import {Tournaments} from "./Tournaments.sol";
import {Treasury} from "./Treasury.sol";

/// @notice See `INightwolf`. This file has the steps that concern tokens: opening a game, and ending it.
contract Nightwolf is Play {
    using Roster for bytes;

    uint32 public immutable GRIEVANCE_WINDOW;
    IAuditor public immutable AUDITOR;
    IProfiles public immutable PROFILES;
    IIdentity public immutable IDENTITY;
    ITreasury public immutable TREASURY;
    ILobbies public immutable LOBBIES;
    ITournaments public immutable TOURNAMENTS;

    constructor(IAuditor auditor, Lobbies lobbies, Tournaments tournaments) {
        Treasury treasury = lobbies.TREASURY();
        bool isOurs = treasury.GAME() == address(this) && tournaments.TREASURY() == treasury;
        require(isOurs && Court(address(treasury.COURT())).TREASURY() == treasury, WrongParts());
        GRIEVANCE_WINDOW = block.chainid == LOCAL_CHAIN ? 2 minutes : 24 hours;
        (AUDITOR, LOBBIES, TOURNAMENTS, TREASURY) = (auditor, lobbies, tournaments, treasury);
        (PROFILES, IDENTITY) = (treasury.PROFILES(), tournaments.IDENTITY());
    }

    // Opening

    function open(uint256 id, uint256 stake, bytes calldata roster, bytes32 commitment) external {
        require(stake == 0 || stake >= ONE_TOKEN, StakeTooSmall(stake));
        require(roster.size() == House.STANDARD_SEATS, WrongTableSize(roster.size()));
        Charter memory charter = _charter(id, House.standard(), roster.size(), commitment);
        (charter.mode, charter.stake) = (stake == 0 ? Mode.Standard : Mode.Staked, stake);
        _open(charter, roster);
    }

    // `LOBBIES` is ours, is fixed, and calls nothing here.
    // slither-disable-next-line reentrancy-benign,reentrancy-events
    function openFriendly(uint256 id, Start calldata word, bytes calldata roster, bytes32 commitment) external {
        require(roster.size() == word.players.length, WrongTableSize(roster.size()));
        (bytes32 terms, HouseRules memory rules) = LOBBIES.start(id, word);
        Charter memory charter = _charter(id, rules, roster.size(), commitment);
        (charter.mode, charter.lobby, charter.players) =
        (Mode.Friendly, terms, keccak256(abi.encodePacked(word.players)));
        _games[id].rules = rules;
        emit FriendlyStarted(id, rules, word.players);
        _open(charter, roster);
    }

    // `TOURNAMENTS` is ours, is fixed, and calls nothing here.
    // slither-disable-next-line reentrancy-benign,reentrancy-events
    function openTable(uint256 id, uint256 tournament, bytes calldata roster, bytes32 commitment) external {
        Charter memory charter = _charter(id, House.standard(), roster.size(), commitment);
        (charter.mode, charter.reentry) = (Mode.Tournament, false);
        (charter.lobby, charter.stake) = TOURNAMENTS.seat(id, tournament, roster.size());
        _open(charter, roster);
    }

    // Paying

    function settle(uint256 id, bytes calldata roster, Page calldata page) external onlyOracle(id) {
        Game storage game = _due(id, Phase.Ended);
        require(msg.sender.code.length == 0, NotADirectCall());
        require(keccak256(roster) == game.rosterHash, WrongRoster());
        bytes32 from = page.progress.day == 0 ? bytes32(0) : keccak256(abi.encode(page.progress));
        require(from == game.progress && page.lastDay == game.day, WrongPage());
        (Progress memory progress, Verdict memory verdict) =
            abi.decode(_askAuditor(IAuditor.audit.selector), (Progress, Verdict));
        if (progress.day < page.lastDay) {
            game.progress = keccak256(abi.encode(progress));
            emit PageAudited(id, progress);
            return _begin(id, game, Phase.Ended, 0); // Each page earns the oracle its ten minutes again.
        }

        require(progress.history == game.history, WrongHistory());
        bool usesDeposits = game.mode <= Mode.Staked;
        if (usesDeposits) {
            // Void, not refused: a revocation can come in the very block of the opening, and must not cost the bond.
            bool isLate = block.timestamp > verdict.openedAt + Schedule.TIME_TO_SETTLE;
            if (!IDENTITY.vet(verdict.players, verdict.openedAt) || isLate) {
                (verdict.outcome, verdict.winners) = (Outcome.Void, NO_SEATS);
            }
        }
        if (game.mode == Mode.Friendly) PROFILES.checkAll(verdict.players);
        game.history = keccak256(abi.encode(verdict));
        emit GameSettled(id, verdict);
        if (verdict.outcome == Outcome.Void && game.mode == Mode.Standard) return _close(id, game);
        _begin(id, game, Phase.Settled, GRIEVANCE_WINDOW);
        bool isOwed = game.mode == Mode.Staked || !verdict.returned.isEmpty();
        if (usesDeposits && isOwed && verdict.outcome != Outcome.Void) TREASURY.gather(id, verdict);
        if (game.mode == Mode.Tournament) TOURNAMENTS.checkIn(id, verdict.players, page.prologue.blockHash);
    }

    // The game is closed before any call, and the event needs what the Treasury returns.
    // slither-disable-next-line reentrancy-events
    function finalize(uint256 id, Verdict calldata verdict) external {
        Game storage game = _due(id, Phase.Settled);
        require(keccak256(abi.encode(verdict)) == game.history, WrongVerdict());
        _close(id, game);
        uint256 posted = game.mode > Mode.Staked ? _venue(game).spend(id, verdict) : 0;
        emit GamePaid(id, TREASURY.pay(id, verdict, posted));
    }

    // Voiding at the oracle's cost

    function proveOmission(uint256 id, Verdict calldata verdict, Receipt calldata receipt, Evidence calldata) external {
        checkVerdict(id, verdict);
        Game storage game = _games[id];
        address issuer = Signatures.issuer(_domainSeparatorV4(), id, receipt);
        require(issuer == game.oracle, NotTheOracle(issuer));
        _askAuditor(IAuditor.checkOmission.selector);
        _forfeit(id, game, Fault.Omission);
    }

    function voidSilent(uint256 id) external {
        Game storage game = _games[id];
        (Phase phase, uint256 deadline) = _clock(game);
        require(phase >= Phase.Deal && phase <= Phase.Ended, WrongPhase(phase));
        require(block.timestamp >= deadline + Schedule.GRACE, TooEarly(deadline + Schedule.GRACE));
        _forfeit(id, game, Fault.Silence);
    }

    function checkVerdict(uint256 id, Verdict calldata verdict) public view {
        require(keccak256(abi.encode(verdict)) == _running(id, Phase.Settled).history, WrongVerdict());
    }

    // Steps

    function _charter(uint256 id, HouseRules memory rules, uint256 players, bytes32 commitment)
        private
        view
        returns (Charter memory charter)
    {
        (charter.domain, charter.game, charter.commitment) = (_domainSeparatorV4(), id, commitment);
        (charter.deck, charter.reentry) = (House.deck(rules, players), rules.reentry);
        (charter.openedAt, charter.openedInBlock) = (block.timestamp, block.number);
    }

    function _open(Charter memory charter, bytes calldata roster) private {
        Game storage game = _games[charter.game];
        require(game.phase == Phase.Unopened, GameExists(charter.game));
        (game.phase, game.deadline, game.living) = (Phase.Deal, uint32(block.timestamp), SeatSets.table(roster.size()));
        (game.oracle, game.mode) = (msg.sender, charter.mode);
        (game.rosterHash, game.history) = (keccak256(roster), History.begin(charter));
        emit GameOpened(charter.game, msg.sender, roster, charter);
        TREASURY.admit(msg.sender, charter.game, charter.mode, charter.stake, roster.size());
    }

    /// @dev Calls the auditor with this call's own arguments. Its reverts come through as they are.
    function _askAuditor(bytes4 selector) private view returns (bytes memory) {
        return Address.functionStaticCall(address(AUDITOR), bytes.concat(selector, msg.data[4:]));
    }

    function _forfeit(uint256 id, Game storage game, Fault fault) private {
        bytes32 rosterHash = game.rosterHash;
        emit GameForfeited(id, fault);
        _close(id, game);
        TREASURY.forfeit(id, rosterHash);
        if (game.mode > Mode.Staked) _venue(game).release(id);
    }

    function _venue(Game storage game) private view returns (IVenue) {
        return game.mode == Mode.Friendly ? IVenue(LOBBIES) : IVenue(TOURNAMENTS);
    }

    /// @dev Makes a game final, and clears the hashes that nothing reads again, for the gas refund.
    function _close(uint256 id, Game storage game) private {
        (game.rosterHash, game.history) = (0, 0);
        _begin(id, game, Phase.Finalized, 0);
    }
}
