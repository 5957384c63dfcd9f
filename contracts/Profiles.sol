// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Nonces} from "@openzeppelin/contracts/utils/Nonces.sol";

import {IProfiles} from "./interfaces/IProfiles.sol";
import {Signature} from "./interfaces/Types.sol";
import {Names} from "./libraries/Names.sol";
import {Signatures} from "./libraries/Signatures.sol";

/// @notice See `IProfiles`.
contract Profiles is IProfiles, EIP712("Nightwolf Profiles", "1"), Nonces {
    bytes32 private constant SIGN_UP = keccak256("SignUp(string name,address awardAddress)");
    bytes32 private constant AWARD_ADDRESS =
        keccak256("AwardAddress(address awardAddress,uint256 nonce,uint256 expiry)");

    /// @notice No log of a profile, or of a game, is older. An indexer starts here.
    uint256 public immutable FIRST_BLOCK = block.number;

    mapping(address wallet => string) public nameOf;
    mapping(address wallet => address) public awardAddressOf;
    mapping(bytes32 key => address) private _wallets;

    function signUp(address wallet, string calldata name, address awardAddress, Signature calldata signature) external {
        bytes32 message = keccak256(abi.encode(SIGN_UP, keccak256(bytes(name)), awardAddress));
        Signatures.checkWallet(_domainSeparatorV4(), message, signature, wallet);
        require(awardAddressOf[wallet] == address(0), AlreadySignedUp(wallet));
        require(awardAddress != address(0), NoAwardAddress());

        _wallets[checkName(name)] = wallet;
        nameOf[wallet] = name;
        awardAddressOf[wallet] = awardAddress;
        emit SignedUp(wallet, name, awardAddress);
    }

    function setAwardAddress(address wallet, address awardAddress, uint256 expiry, Signature calldata signature)
        external
    {
        bytes32 message = keccak256(abi.encode(AWARD_ADDRESS, awardAddress, _useNonce(wallet), expiry));
        Signatures.checkWallet(_domainSeparatorV4(), message, signature, wallet);
        require(block.timestamp <= expiry, SignatureExpired(expiry));
        require(awardAddressOf[wallet] != address(0), NoProfile(wallet));
        require(awardAddress != address(0), NoAwardAddress());

        awardAddressOf[wallet] = awardAddress;
        emit AwardAddressChanged(wallet, awardAddress);
    }

    function checkName(string calldata name) public view returns (bytes32 key) {
        key = Names.key(bytes(name));
        require(_wallets[key] == address(0), NameTaken(nameOf[_wallets[key]]));
    }

    function walletNamed(string calldata name) external view returns (address) {
        return _wallets[Names.key(bytes(name))];
    }

    function checkAll(address[] calldata wallets) external view {
        for (uint256 i; i < wallets.length; ++i) {
            require(awardAddressOf[wallets[i]] != address(0), NoProfile(wallets[i]));
        }
    }
}
