// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Verdict} from "./AuditTypes.sol";
import {IWalletErrors} from "./IWalletErrors.sol";
import {Mode, Signature} from "./Types.sol";

/// @notice Holds deposits, pots and the oracle's bond, and is the only minter.
/// @dev Its balance is at least the deposits, the free bond, and each pot's `locked` and `gathered`.
/// Whatever a player signs here, anyone may send, so a player needs neither ETH nor the server.
interface ITreasury is IWalletErrors {
    /// @param noticed What the wallet has asked to withdraw. It may exceed `deposit` after a loss.
    /// @param dueAt When that may be paid.
    struct Account {
        uint256 deposit;
        uint256 noticed;
        uint256 dueAt;
    }

    /// @param locked The part of the oracle's bond that answers for this game.
    /// @param gathered Stakes and re-entry bonds, taken from deposits at settlement.
    /// @param share What each seat can claim of `locked`, if the game is forfeit.
    /// @param charges The hash of whose deposits `gathered` came from.
    /// @param roster The hash of the seat keys that may claim. It is set when the game is forfeit.
    /// @param claimed Bit `n` is set once seat `n` has claimed.
    /// @param frozen Seats that are accused in the Court, which gets their awards to hold (G1).
    struct Pot {
        uint128 locked;
        uint128 gathered;
        uint256 share;
        bytes32 charges;
        bytes32 roster;
        uint256 claimed;
        Seats frozen;
    }

    event Deposited(address indexed wallet, uint256 amount);
    event NoticeGiven(address indexed wallet, uint256 amount, uint256 dueAt);
    event Withdrawn(address indexed wallet, uint256 amount);
    event BondAdded(address indexed from, uint256 amount);
    event BondRemoved(address indexed to, uint256 amount);
    event PotGathered(uint256 indexed game, address[] players, uint256[] amounts);
    /// @param covered The part that came out of the oracle's bond. The winners go without the rest.
    event ShortfallMet(uint256 indexed game, uint256 shortfall, uint256 covered);
    event PotRefunded(uint256 indexed game);
    event ShareClaimed(uint256 indexed game, uint256 seat, address to, uint256 amount);

    error ZeroAddress();
    error NotTheGame(address caller);
    error NotTheCourt(address caller);
    error NotTheOracle(address caller);
    error NoAmount();
    error MoreThanDeposit(uint256 deposit);
    error NothingToWithdraw();
    error NoticeNotDue(uint256 dueAt);
    /// @notice The oracle's free bond is less than this needs.
    error BondTooSmall(uint256 free, uint256 needed);
    error DailyCapReached(uint32 cap);
    error NoFaucet();
    /// @notice The game is not forfeit, has no bond, or this is not its roster, or the seat is not in it or has claimed.
    error NothingToClaim();
    /// @notice The game is not forfeit, or has been refunded, or these are not its charges.
    error NothingToRefund();

    // For players

    /// @notice Anyone: moves tokens from a wallet into its deposit.
    /// @param permit The wallet's ERC-2612 permit. It is not used if the allowance is exactly `amount` already.
    function deposit(address wallet, uint256 amount, uint256 expiry, Signature calldata permit) external;

    /// @notice Anyone: starts 24 hours of notice for a withdrawal, in place of any earlier one. Zero cancels.
    /// @param signature The wallet's, of `Notice(uint256 amount,uint256 nonce,uint256 expiry)`.
    function giveNotice(address wallet, uint256 amount, uint256 expiry, Signature calldata signature) external;

    /// @notice Anyone, once the notice has run out: pays it to the wallet, as far as the deposit goes.
    function withdraw(address wallet) external;

    /// @notice Anyone: pays a seat its share of a forfeit game's bond.
    /// @param signature The seat key's, of `Claim(uint256 game,address to)`.
    function claim(uint256 game, bytes calldata roster, uint256 seat, address to, Signature calldata signature) external;

    /// @notice Anyone: puts back into deposits what a game had gathered before it was forfeit.
    /// @param players With `amounts`, as in `PotGathered`.
    function refund(uint256 game, address[] calldata players, uint256[] calldata amounts) external;

    /// @notice Anyone, on the local chain only: mints tokens to play with (M1).
    function faucet(address to, uint256 amount) external;

    // For the operator

    /// @notice Anyone: adds approved tokens to the oracle's bond.
    /// @dev Approve more than you hold, or someone can first move the allowance into your own `deposit`.
    function addBond(uint256 amount) external;

    /// @notice Oracle: takes back bond that no game has locked.
    function removeBond(uint256 amount) external;

    // For the game contract

    /// @notice Lets `opener` open a game, if it is the oracle. A Standard game counts towards the daily
    /// cap (M1); any other locks as much bond as its pot.
    function admit(address opener, uint256 game, Mode mode, uint256 stake, uint256 seats) external;

    /// @notice Takes stakes and re-entry bonds from deposits, as far as each goes. It never reverts.
    function gather(uint256 game, Verdict calldata verdict) external;

    /// @notice Frees the game's bond, and pays its winners and the developers. A shortfall comes out of the
    /// oracle's bond, as far as that goes, and then out of the award.
    /// @param posted What the lobby or the tournament has just sent here.
    /// @return award What the winners got in all.
    function pay(uint256 game, Verdict calldata verdict, uint256 posted) external returns (uint256 award);

    /// @notice Opens the game's bond to `claim`, and its pot to `refund`.
    function forfeit(uint256 game, bytes32 rosterHash) external;

    // For the Court

    /// @notice Sends these seats' awards to the Court when the game is paid.
    function freeze(uint256 game, Seats seats) external;

    // For anyone

    function oracle() external view returns (address);

    function accountOf(address wallet) external view returns (Account memory);

    function potOf(uint256 game) external view returns (Pot memory);
}
