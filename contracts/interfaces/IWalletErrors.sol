// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice How a contract refuses what a wallet is said to have signed.
interface IWalletErrors {
    error NotSignedByWallet(address wallet);
    error SignatureExpired(uint256 expiry);
}
