// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IWalletErrors} from "./IWalletErrors.sol";
import {Signature} from "./Types.sol";

/// @notice Each player's name and award address (S3). A profile is permanent, so that nothing a
/// player does in the middle of a game can make its settlement fail.
interface IProfiles is IWalletErrors {
    event SignedUp(address indexed wallet, string name, address awardAddress);
    event AwardAddressChanged(address indexed wallet, address awardAddress);

    error AlreadySignedUp(address wallet);
    error NoAwardAddress();
    error NoProfile(address wallet);
    /// @notice The name is `taken`, or looks like it: see `Names`.
    error NameTaken(string taken);
    /// @notice A name has 2 to 24 characters, with at least one letter.
    error BadNameLength();
    /// @notice This character, counted from 1, is not allowed, or is a space at either end or after another.
    error BadNameCharacter(uint256 position);

    /// @notice Creates a wallet's profile. Anyone may send it, so a player needs no ETH.
    /// @param name UTF-8: Latin letters, digits, `-`, `_`, `'`, `.` and single spaces. It must look like no other.
    /// @param signature The wallet's, of `SignUp(string name,address awardAddress)`.
    function signUp(address wallet, string calldata name, address awardAddress, Signature calldata signature) external;

    /// @notice Anyone: sends a profile's awards elsewhere, from now on. That includes those of games already played.
    /// @param signature The wallet's, of `AwardAddress(address awardAddress,uint256 nonce,uint256 expiry)`.
    function setAwardAddress(address wallet, address awardAddress, uint256 expiry, Signature calldata signature)
        external;

    /// @notice Reverts unless a new profile could have this name.
    function checkName(string calldata name) external view returns (bytes32 key);

    /// @notice The wallet whose name is this one or looks like it, or else the zero address.
    function walletNamed(string calldata name) external view returns (address);

    /// @notice Reverts unless every one of these wallets has a profile.
    function checkAll(address[] calldata wallets) external view;

    /// @notice The wallet's name, or the empty string if it has no profile.
    function nameOf(address wallet) external view returns (string memory);

    /// @notice Where the wallet's awards go, or the zero address if it has no profile.
    function awardAddressOf(address wallet) external view returns (address);
}
