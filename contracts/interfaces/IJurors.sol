// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IWalletErrors} from "./IWalletErrors.sol";
import {Payment, Signature} from "./Types.sol";

/// @notice The roll of those who have staked five tokens to serve on juries (G2).
/// @dev Whatever a juror signs here, anyone may send.
interface IJurors is IWalletErrors {
    /// @param place Where the juror stands on the roll, counted from 1. Zero for one who does not serve.
    /// @param cases Those that the juror was drawn for, and that are not closed.
    /// @param freeAt When the stake of one who has stopped serving can leave, if no case holds it.
    struct Juror {
        uint96 stake;
        uint48 place;
        uint48 cases;
        uint64 freeAt;
    }

    event JurorEnlisted(address indexed wallet);
    event JurorLeft(address indexed wallet, uint256 freeAt);
    event StakeReturned(address indexed wallet, uint256 amount);

    error AlreadyServing();
    /// @notice One who left the roll with their whole stake waits a day to come back.
    error TooSoonToServe(uint256 freeAt);
    error NotServing();
    error NoStake();
    /// @notice The juror still serves, sits on an open case, or may yet be drawn for one.
    error StakeHeld();

    /// @notice Anyone: puts an attested profile on the roll, for games that open from now on.
    /// @param payment For what its stake lacks of five tokens. The purpose is `keccak256("Enlist")`.
    function enlist(Payment calldata payment) external;

    /// @notice Anyone: takes a juror off the roll. Cases already filed can still draw them, for a day.
    /// @param signature The wallet's, of `Resign(uint256 nonce)`.
    function resign(address wallet, Signature calldata signature) external;

    /// @notice Anyone: returns a former juror's stake to their wallet.
    function returnStake(address wallet) external;

    function jurorOf(address wallet) external view returns (Juror memory);
}
