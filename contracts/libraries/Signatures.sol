// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";

import {Receipt, Ticket} from "../interfaces/AuditTypes.sol";
import {IErrors} from "../interfaces/IErrors.sol";
import {IWalletErrors} from "../interfaces/IWalletErrors.sol";
import {Charter, Kind, Mode, Signature} from "../interfaces/Types.sol";

/// @notice The EIP-712 messages of a game.
/// @dev Plain ECDSA only: a contract wallet could change its mind and so block a settlement.
library Signatures {
    bytes32 private constant TICKET = keccak256(
        "Ticket(string mode,uint256 stake,bytes32 lobby,bool reentryBond,address seat,bytes32 padHash,uint256 expiry)"
    );
    bytes32 private constant MOVE =
        keccak256("Move(uint256 game,uint256 day,uint256 seat,uint8 kind,uint256 number,bytes32 content)");
    bytes32 private constant RECEIPT = keccak256("Receipt(bytes32 move,bytes32 salt)");

    /// @notice What binds a move to one chain, contract, game and day.
    struct Scope {
        bytes32 domain;
        uint256 game;
        uint256 day;
    }

    /// @notice Reverts unless `key` signed this move.
    /// @param content The target, the ballot's commitment, or the phase that the seat is ready to leave.
    function checkMove(
        Scope memory scope,
        address key,
        uint256 seat,
        Kind kind,
        uint256 number,
        bytes32 content,
        Signature calldata signature
    ) internal pure {
        bytes32 move = keccak256(abi.encode(MOVE, scope.game, scope.day, seat, kind, number, content));
        require(signer(scope.domain, move, signature) == key, IErrors.BadSignature(seat));
    }

    /// @notice Reverts unless `key` agreed to play in this game. It signed before it knew its seat.
    function checkJoin(Scope memory scope, address key, uint256 seat, Signature calldata signature) internal pure {
        bytes32 join = keccak256(abi.encode(MOVE, scope.game, 0, 0, Kind.Join, 0, 0));
        require(signer(scope.domain, join, signature) == key, IErrors.BadSignature(seat));
    }

    /// @notice The wallet that signed `ticket` for this seat key, and for a game on these terms.
    function holder(Charter memory charter, address key, Ticket calldata ticket) internal pure returns (address) {
        bytes32 name = _name(charter.mode);
        bytes32 padHash = keccak256(abi.encode(ticket.pad));
        bytes32 message = keccak256(
            abi.encode(TICKET, name, charter.stake, charter.lobby, ticket.reentryBond, key, padHash, ticket.expiry)
        );
        return signer(charter.domain, message, ticket.signature);
    }

    /// @notice Who signed a receipt for a move in this game.
    function issuer(bytes32 domain, uint256 game, Receipt calldata receipt) internal pure returns (address) {
        bytes32 move =
            keccak256(abi.encode(MOVE, game, receipt.day, receipt.seat, receipt.kind, receipt.number, receipt.content));
        return signer(domain, keccak256(abi.encode(RECEIPT, move, receipt.salt)), receipt.signature);
    }

    /// @notice Reverts unless `wallet` signed this message.
    function checkWallet(bytes32 domain, bytes32 message, Signature calldata signature, address wallet) internal pure {
        require(signer(domain, message, signature) == wallet, IWalletErrors.NotSignedByWallet(wallet));
    }

    function signer(bytes32 domain, bytes32 message, Signature calldata signature) internal pure returns (address) {
        return ECDSA.recover(MessageHashUtils.toTypedDataHash(domain, message), signature.r, signature.vs);
    }

    /// @notice A signature in the three parts that the token takes.
    function expand(Signature calldata signature) internal pure returns (uint8 v, bytes32 r, bytes32 s) {
        return (27 + uint8(uint256(signature.vs) >> 255), signature.r, (signature.vs << 1) >> 1);
    }

    function _name(Mode mode) private pure returns (bytes32) {
        if (mode == Mode.Standard) return keccak256("Standard");
        if (mode == Mode.Staked) return keccak256("Staked");
        return mode == Mode.Friendly ? keccak256("Friendly") : keccak256("Tournament");
    }
}
