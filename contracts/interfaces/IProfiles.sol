// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Signature} from "./Types.sol";

/// @notice Each player's name and award address (S3). A profile is permanent, so that nothing a
/// player does in the middle of a game can make its settlement fail.
interface IProfiles {
    event SignedUp(address indexed wallet, string name, address awardAddress);

    error AlreadySignedUp(address wallet);
    error NotSignedByWallet(address wallet);
    error NoAwardAddress();
    error NoProfile(address wallet);
    error NameTaken();
    /// @notice A name has 2 to 24 characters, with at least one letter.
    error BadNameLength();
    /// @notice This character, counted from 1, is not allowed, or is a space at either end or after another.
    error BadNameCharacter(uint256 position);

    /// @notice Creates a wallet's profile. Anyone may send it, so a player needs no ETH.
    /// @param name UTF-8: Latin letters, digits, `-`, `_`, `'`, `.` and single spaces. Unique in any case.
    /// @param signature The wallet's, of `SignUp(string name,address awardAddress)`.
    function signUp(address wallet, string calldata name, address awardAddress, Signature calldata signature) external;

    /// @notice Reverts unless every one of these wallets has a profile.
    function checkAll(address[] calldata wallets) external view;

    /// @notice The wallet's name, or the empty string if it has no profile.
    function nameOf(address wallet) external view returns (string memory);

    /// @notice Where the wallet's awards go, or the zero address if it has no profile.
    function awardAddressOf(address wallet) external view returns (address);
}
