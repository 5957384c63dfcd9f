// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Blockhash} from "@openzeppelin/contracts/utils/Blockhash.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

import {Outcome, Verdict} from "./interfaces/AuditTypes.sol";
import {ICourt} from "./interfaces/ICourt.sol";
import {IIdentity} from "./interfaces/IIdentity.sol";
import {INightwolf} from "./interfaces/INightwolf.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {ONE_TOKEN, Opening, Payment, Phase, SealedBallot, Signature} from "./interfaces/Types.sol";
import {Jurors} from "./Jurors.sol";
import {BallotBox} from "./libraries/BallotBox.sol";
import {Ending} from "./libraries/Ending.sol";
import {Payments} from "./libraries/Payments.sol";
import {Pool} from "./libraries/Pool.sol";
import {NO_SEATS, Seats, SeatSets} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";
import {NightwolfToken} from "./NightwolfToken.sol";
import {Treasury} from "./Treasury.sol";

/// @notice See `ICourt`.
contract Court is ICourt, Jurors {
    using BallotBox for BallotBox.Box;
    using Payments for NightwolfToken;
    using Pool for uint256[];
    using SafeERC20 for NightwolfToken;

    /// @dev One game's cases, by the plaintiff's seat.
    /// @param award What its winners got in all. Zero until it is paid, and for good if it is voided.
    struct Docket {
        bytes32 verdict;
        uint256 award;
        Seats accused;
        mapping(uint256 seat => Case) cases;
        mapping(uint256 seat => BallotBox.Box) boxes;
    }

    uint256 private constant JURY = 5;
    uint256 private constant QUORUM = 3;
    /// @dev A juror chooses so many quarters, from none to all.
    uint256 private constant CHOICES = 5;
    uint256 private constant TIME_TO_SEAL = 48 hours;
    uint256 private constant TIME_TO_OPEN = 24 hours;
    /// @dev In bytes, as encoded.
    uint256 private constant LONGEST_PLEA = 12_000;
    bytes32 private constant REPLY =
        keccak256("Reply(uint256 game,uint256 plaintiff,string statement,bytes32 exhibits)");
    bytes32 private constant BALLOT =
        keccak256("JuryBallot(uint256 game,uint256 plaintiff,uint256 number,bytes32 commitment)");

    Treasury public immutable TREASURY;
    INightwolf public immutable GAME;
    IProfiles public immutable PROFILES;

    mapping(uint256 game => Docket) private _dockets;

    constructor(Treasury treasury, IIdentity identity) Jurors(treasury.TOKEN(), identity) {
        (TREASURY, GAME, PROFILES) = (treasury, INightwolf(treasury.GAME()), treasury.PROFILES());
    }

    // The two sides

    function file(
        uint256 game,
        uint256 seat,
        Verdict calldata verdict,
        Seats accused,
        Plea calldata plea,
        Payment calldata bond
    ) external {
        Docket storage docket = _dockets[game];
        Case storage suit = docket.cases[seat];
        GAME.checkVerdict(game, verdict);
        require(verdict.outcome != Outcome.Void, GameWasVoid());
        require(seat < verdict.players.length && verdict.players[seat] == bond.from, NotThePlayer(bond.from));
        require(suit.accused.isEmpty(), AlreadyFiled());
        Seats others = SeatSets.table(verdict.players.length) - SeatSets.only(seat);
        require(!accused.isEmpty() && (accused - others).isEmpty(), WrongAccused());
        require((accused & docket.accused).isEmpty(), AlreadyAccused(accused & docket.accused));
        _checkPlea(plea);

        uint256[] memory pool = _pool(verdict.openedAt, verdict.players);
        (docket.verdict, docket.accused) = (keccak256(abi.encode(verdict)), docket.accused | accused);
        suit.stage = pool.size() < JURY ? Stage.Heard : Stage.Drawing;
        (suit.filedInBlock, suit.deadline) = (uint48(block.number), uint48(block.timestamp + TIME_TO_DRAW));
        (suit.accused, suit.pool) = (accused, keccak256(abi.encode(pool)));
        emit CaseFiled(game, seat, accused, plea, pool);
        TREASURY.freeze(game, accused);
        TOKEN.collect(bond, ONE_TOKEN, keccak256(abi.encode(game, accused, plea)));
    }

    function reply(
        uint256 game,
        uint256 seat,
        Verdict calldata verdict,
        uint256 accused,
        Plea calldata plea,
        Signature calldata signature
    ) external {
        Stage stage = _stage(game, seat);
        require(stage == Stage.Drawing || stage == Stage.Voting, WrongCaseStage(stage));
        Case storage suit = _docket(game, verdict).cases[seat];
        require((suit.accused - suit.replied).has(accused), NoRightOfReply(accused));
        _checkPlea(plea);
        (bytes32 statement, bytes32 exhibits) = (keccak256(bytes(plea.statement)), keccak256(abi.encode(plea.exhibits)));
        bytes32 message = keccak256(abi.encode(REPLY, game, seat, statement, exhibits));
        Signatures.checkWallet(_domainSeparatorV4(), message, signature, verdict.players[accused]);
        suit.replied = suit.replied.with(accused);
        emit Replied(game, seat, accused, plea);
    }

    // The jury

    function draw(uint256 game, uint256 seat, uint256[] memory pool) external {
        Case storage suit = _at(game, seat, Stage.Drawing);
        require(keccak256(abi.encode(pool)) == suit.pool, WrongPool());
        bytes32 lot = Blockhash.blockHash(suit.filedInBlock);
        require(lot != 0, NoLot());
        uint256 size = pool.size();
        for (uint256 i; i < JURY; ++i) {
            // The pool was fixed before this hash could be known.
            // slither-disable-next-line weak-prng
            suit.jurors[i] = _summon(pool.take(uint256(keccak256(abi.encode(lot, game, seat, i))) % (size - i)));
        }
        (suit.stage, suit.deadline) = (Stage.Voting, uint48(block.timestamp + TIME_TO_SEAL));
        emit JuryDrawn(game, seat, suit.jurors, suit.deadline);
    }

    function postBallot(uint256 game, uint256 seat, SealedBallot calldata ballot) external {
        Case storage suit = _at(game, seat, Stage.Voting);
        require(ballot.seat < JURY, NotAJuror(ballot.seat));
        bytes32 message = keccak256(abi.encode(BALLOT, game, seat, ballot.number, ballot.commitment));
        Signatures.checkWallet(_domainSeparatorV4(), message, ballot.signature, suit.jurors[ballot.seat]);
        IDENTITY.check(suit.jurors[ballot.seat]); // Or a person could sit through a wallet that they have left.
        _dockets[game].boxes[seat].post(suit.posted, ballot);
        suit.posted = suit.posted.with(ballot.seat);
        emit JurorSealed(game, seat, ballot.seat);
    }

    function openBallot(uint256 game, uint256 seat, Opening calldata opening) external {
        Case storage suit = _at(game, seat, Stage.Opening);
        require(opening.choice < CHOICES, NoSuchRelief(opening.choice));
        _dockets[game].boxes[seat].openPosted(suit.posted - suit.opened, opening);
        suit.opened = suit.opened.with(opening.seat);
        emit JurorOpened(game, seat, opening.seat, 25 * opening.choice);
    }

    // Paying

    function hold(uint256 game, uint256 award) external {
        require(msg.sender == address(TREASURY), NotTheTreasury(msg.sender));
        _dockets[game].award = award;
    }

    // The case is closed before any transfer, and the token has no hooks.
    // slither-disable-next-line reentrancy-events,unused-return
    function close(uint256 game, uint256 seat, Verdict calldata verdict) external {
        Case storage suit = _at(game, seat, Stage.Heard);
        (Phase phase,,,) = GAME.status(game);
        require(phase == Phase.Finalized, GameNotFinal());
        uint256 award = _docket(game, verdict).award;
        (Ruling ruling, uint256 percent) = _rule(game, seat);
        Seats voters = ruling == Ruling.Voided ? NO_SEATS : suit.opened;
        suit.stage = Stage.Closed;
        emit CaseClosed(game, seat, ruling, percent);

        uint256 fines = _dismissJury(game, seat, voters, ruling == Ruling.Voided);
        uint256 relief = _payAccused(game, seat, verdict, award, percent);
        uint256 fromRelief = Math.min(ONE_TOKEN, relief);
        uint256 fromBond = ruling == Ruling.Decided && relief == 0 ? ONE_TOKEN : 0;
        address[] memory jurors = new address[](JURY);
        for (uint256 i; i < JURY; ++i) {
            jurors[i] = suit.jurors[i];
        }
        _share(game, seat, Payout.Fee, jurors, voters, fromRelief + fromBond + fines);
        Seats wronged = verdict.eligible - suit.accused;
        if (wronged.isEmpty()) wronged = SeatSets.only(seat);
        _share(game, seat, Payout.Relief, verdict.players, wronged, relief - fromRelief);
        _pay(game, seat, Payout.Bond, verdict.players[seat], ONE_TOKEN - fromBond);
    }

    function caseOf(uint256 game, uint256 seat) external view returns (Case memory suit) {
        suit = _dockets[game].cases[seat];
        suit.stage = _stage(game, seat);
    }

    // Steps of closing

    function _rule(uint256 game, uint256 seat) private view returns (Ruling, uint256 percent) {
        Seats voters = _dockets[game].cases[seat].opened;
        if (_isVoided(game)) return (Ruling.Voided, 0);
        if (voters.count() < QUORUM) return (Ruling.Lapsed, 0);
        // A count starts at zero, and each vote is in the logs already.
        // slither-disable-start uninitialized-local,unused-return
        Tally memory tally;
        _dockets[game].boxes[seat].countPosted(tally, "", voters, SeatSets.table(CHOICES));
        // slither-disable-end uninitialized-local,unused-return
        return (Ruling.Decided, 25 * tally.lowerMedian(voters.count()));
    }

    function _dismissJury(uint256 game, uint256 seat, Seats voters, bool isExcused) private returns (uint256 fines) {
        address[5] memory jurors = _dockets[game].cases[seat].jurors;
        for (uint256 i; i < JURY && jurors[i] != address(0); ++i) {
            uint256 fine = _discharge(jurors[i], !isExcused && !voters.has(i), voters.isEmpty() ? 0 : ONE_TOKEN);
            if (fine > 0) emit JurorFined(game, seat, jurors[i], fine);
            fines += fine;
        }
    }

    function _payAccused(uint256 game, uint256 seat, Verdict calldata verdict, uint256 award, uint256 percent)
        private
        returns (uint256 relief)
    {
        (Seats accused, Seats winners) = (_dockets[game].cases[seat].accused, verdict.winners);
        uint256[] memory shares = Ending.shares(award, winners.count());
        for (uint256 i; i < shares.length; (++i, winners = winners.rest())) {
            if (!accused.has(winners.lowest())) continue;
            uint256 taken = shares[i] * percent / 100;
            relief += taken;
            _pay(game, seat, Payout.Award, verdict.players[winners.lowest()], shares[i] - taken);
        }
    }

    function _share(uint256 game, uint256 seat, Payout payout, address[] memory wallets, Seats among, uint256 amount)
        private
    {
        uint256[] memory shares = Ending.shares(amount, among.count());
        for (uint256 i; i < shares.length; (++i, among = among.rest())) {
            _pay(game, seat, payout, wallets[among.lowest()], shares[i]);
        }
    }

    function _pay(uint256 game, uint256 seat, Payout payout, address wallet, uint256 amount) private {
        if (amount == 0) return;
        emit CasePaid(game, seat, payout, wallet, amount);
        // Neither call can revert: profiles are permanent, and the token has no hooks.
        // slither-disable-next-line calls-loop
        TOKEN.safeTransfer(payout == Payout.Bond ? wallet : PROFILES.awardAddressOf(wallet), amount);
    }

    // Checks

    function _at(uint256 game, uint256 seat, Stage stage) private view returns (Case storage) {
        Stage current = _stage(game, seat);
        require(current == stage, WrongCaseStage(current));
        return _dockets[game].cases[seat];
    }

    /// @dev `Opening` is never stored, and `Heard` only for want of a jury: the clock and the ballots decide.
    function _stage(uint256 game, uint256 seat) private view returns (Stage) {
        Case storage suit = _dockets[game].cases[seat];
        if (suit.stage != Stage.Drawing && suit.stage != Stage.Voting) return suit.stage;
        if (_isVoided(game)) return Stage.Heard;
        if (block.timestamp < suit.deadline && suit.posted.count() < JURY) return suit.stage;
        bool isAwaited = !(suit.posted - suit.opened).isEmpty() && block.timestamp < suit.deadline + TIME_TO_OPEN;
        return isAwaited ? Stage.Opening : Stage.Heard;
    }

    function _isVoided(uint256 game) private view returns (bool) {
        return TREASURY.potOf(game).roster != 0;
    }

    function _docket(uint256 game, Verdict calldata verdict) private view returns (Docket storage docket) {
        docket = _dockets[game];
        require(keccak256(abi.encode(verdict)) == docket.verdict, WrongVerdict());
    }

    function _checkPlea(Plea calldata plea) private pure {
        require(bytes(plea.statement).length > 0, NoStatement());
        require(abi.encode(plea).length <= LONGEST_PLEA, PleaTooLong(LONGEST_PLEA));
    }
}
