// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";

import {IProfiles} from "./interfaces/IProfiles.sol";
import {Signature} from "./interfaces/Types.sol";
import {Names} from "./libraries/Names.sol";

/// @notice See `IProfiles`.
contract Profiles is IProfiles, EIP712("Nightwolf Profiles", "1") {
    bytes32 private constant SIGN_UP = keccak256("SignUp(string name,address awardAddress)");

    mapping(address wallet => string) public nameOf;
    mapping(address wallet => address) public awardAddressOf;
    mapping(bytes32 key => bool) private _taken;

    function signUp(address wallet, string calldata name, address awardAddress, Signature calldata signature) external {
        bytes32 digest = _hashTypedDataV4(keccak256(abi.encode(SIGN_UP, keccak256(bytes(name)), awardAddress)));
        require(ECDSA.recover(digest, signature.r, signature.vs) == wallet, NotSignedByWallet(wallet));
        require(awardAddressOf[wallet] == address(0), AlreadySignedUp(wallet));
        require(awardAddress != address(0), NoAwardAddress());
        bytes32 key = Names.key(bytes(name));
        require(!_taken[key], NameTaken());

        _taken[key] = true;
        nameOf[wallet] = name;
        awardAddressOf[wallet] = awardAddress;
        emit SignedUp(wallet, name, awardAddress);
    }

    function checkAll(address[] calldata wallets) external view {
        for (uint256 i; i < wallets.length; ++i) {
            require(awardAddressOf[wallets[i]] != address(0), NoProfile(wallets[i]));
        }
    }
}
