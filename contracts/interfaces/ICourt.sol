// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Verdict} from "./AuditTypes.sol";
import {IJurors} from "./IJurors.sol";
import {Opening, Payment, SealedBallot, Signature} from "./Types.sol";

/// @notice Tries grievances between the players of a settled game (G1 to G3).
/// @dev A case goes by its game and its plaintiff's seat. The pool is fixed by the filing, and the lot is the
/// hash of the filing's block, so whoever draws, and whenever, the jury is the same.
/// Its balance is at least the jurors' stakes, and the bond and the frozen awards of each case that is not closed.
/// Whatever a player signs here, anyone may send.
interface ICourt is IJurors {
    /// @dev `Opening` begins early once all five have sealed, and `Heard` once all who sealed have opened. A case
    /// is also `Heard` if it has no jury to be had, or its game is voided.
    enum Stage {
        None,
        Drawing,
        Voting,
        Opening,
        Heard,
        Closed
    }

    enum Ruling {
        Decided,
        Lapsed,
        Voided
    }

    /// @dev `Award` is what an accused player keeps, and `Fee` includes the fines of other jurors.
    enum Payout {
        Award,
        Relief,
        Fee,
        Bond
    }

    /// @notice A Longhouse message, with its seat key's signature. Readers check that; the contract does not.
    struct Exhibit {
        uint256 day;
        uint256 seat;
        string text;
        Signature signature;
    }

    /// @notice What one side says. It is kept in the logs alone.
    struct Plea {
        string statement;
        Exhibit[] exhibits;
    }

    /// @param deadline For the draw, and after it for sealing. Opening ends 24 hours after sealing does.
    /// @param posted Like `opened`, a set of places in `jurors`.
    /// @param pool The hash of the `Pool` that the jury comes from.
    struct Case {
        Stage stage;
        uint48 filedInBlock;
        uint48 deadline;
        Seats accused;
        Seats replied;
        Seats posted;
        Seats opened;
        bytes32 pool;
        address[5] jurors;
    }

    event CaseFiled(uint256 indexed game, uint256 seat, Seats accused, Plea plea, uint256[] pool);
    event Replied(uint256 indexed game, uint256 seat, uint256 accused, Plea plea);
    event JuryDrawn(uint256 indexed game, uint256 seat, address[5] jurors, uint256 deadline);
    event JurorSealed(uint256 indexed game, uint256 seat, uint256 juror);
    event JurorOpened(uint256 indexed game, uint256 seat, uint256 juror, uint256 percent);
    event JurorFined(uint256 indexed game, uint256 seat, address wallet, uint256 amount);
    /// @param wallet Whose it is. A bond goes to the wallet itself, and all else to its award address.
    event CasePaid(uint256 indexed game, uint256 seat, Payout payout, address wallet, uint256 amount);
    event CaseClosed(uint256 indexed game, uint256 seat, Ruling ruling, uint256 percent);

    error NotTheTreasury(address caller);
    error WrongCaseStage(Stage stage);
    error WrongVerdict();
    /// @notice The payer did not have this seat in the game.
    error NotThePlayer(address wallet);
    /// @notice A void game has no awards to dispute.
    error GameWasVoid();
    error AlreadyFiled();
    /// @notice A case is against at least one other seat of the game, and never the plaintiff's own.
    error WrongAccused();
    error AlreadyAccused(Seats seats);
    error NoStatement();
    error PleaTooLong(uint256 limit);
    /// @notice The seat is not accused in this case, or has replied.
    error NoRightOfReply(uint256 seat);
    error WrongPool();
    /// @notice The filing's block is the current one, or so old that the chain has forgotten its hash.
    error NoLot();
    error NotAJuror(uint256 juror);
    /// @notice A juror's choice is 0 to 4: so many quarters of the accused's awards.
    error NoSuchRelief(uint256 choice);
    /// @notice A case closes after its game's grievance window.
    error GameNotFinal();

    /// @notice Anyone, within the grievance window: brings a player's case, and freezes the awards of the accused.
    /// @param verdict As in `GameSettled`.
    /// @param bond For one token. The purpose is `keccak256(abi.encode(game, accused, plea))`.
    function file(
        uint256 game,
        uint256 seat,
        Verdict calldata verdict,
        Seats accused,
        Plea calldata plea,
        Payment calldata bond
    ) external;

    /// @notice Anyone, until the ballots are sealed: records one accused player's one reply.
    /// @param signature Their wallet's, of `Reply(uint256 game,uint256 plaintiff,string statement,bytes32 exhibits)`,
    /// where the last is `keccak256(abi.encode(plea.exhibits))`.
    function reply(
        uint256 game,
        uint256 seat,
        Verdict calldata verdict,
        uint256 accused,
        Plea calldata plea,
        Signature calldata signature
    ) external;

    /// @notice Anyone, after the filing's block, while its hash is known and for a day at most: draws the jury.
    /// @param pool As in `CaseFiled`.
    function draw(uint256 game, uint256 seat, uint256[] calldata pool) external;

    /// @notice Anyone: records an attested juror's sealed vote. The ballot's seat is a place in `Case.jurors`.
    /// @dev Signed by the juror's wallet, as
    /// `JuryBallot(uint256 game,uint256 plaintiff,uint256 number,bytes32 commitment)`.
    function postBallot(uint256 game, uint256 seat, SealedBallot calldata ballot) external;

    /// @notice Anyone with the salt: opens a juror's vote. One that is never opened was not cast.
    function openBallot(uint256 game, uint256 seat, Opening calldata opening) external;

    /// @notice Anyone, once the case is heard and its game is final: pays out all that the case holds.
    /// @dev A relief of less than a token all goes to the jurors, and the bond still returns. If every eligible player
    /// is accused, the relief is the plaintiff's. If no juror voted, none is fined, but all leave the roll.
    function close(uint256 game, uint256 seat, Verdict calldata verdict) external;

    /// @notice The Treasury: says what a game's winners got in all, having sent the frozen shares here.
    function hold(uint256 game, uint256 award) external;

    function caseOf(uint256 game, uint256 seat) external view returns (Case memory);
}
