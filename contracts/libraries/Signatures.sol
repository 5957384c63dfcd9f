// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";

import {IErrors} from "../interfaces/IErrors.sol";
import {Kind, Signature, Ticket} from "../interfaces/Types.sol";

/// @notice The EIP-712 messages of a game.
/// @dev Plain ECDSA only: a contract wallet could change its mind and so block a settlement.
library Signatures {
    bytes32 private constant TICKET = keccak256("Ticket(string mode,address seat,bytes32 padHash,uint256 expiry)");
    bytes32 private constant MOVE =
        keccak256("Move(uint256 game,uint256 day,uint256 seat,uint8 kind,uint256 number,bytes32 content)");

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
        require(_signer(scope.domain, move, signature) == key, IErrors.BadSignature(seat));
    }

    /// @notice Reverts unless `key` agreed to play in this game. It signed before it knew its seat.
    function checkJoin(Scope memory scope, address key, uint256 seat, Signature calldata signature) internal pure {
        bytes32 join = keccak256(abi.encode(MOVE, scope.game, 0, 0, Kind.Join, 0, 0));
        require(_signer(scope.domain, join, signature) == key, IErrors.BadSignature(seat));
    }

    /// @notice The wallet that signed `ticket` for this seat key.
    function holder(bytes32 domain, address key, Ticket calldata ticket) internal pure returns (address) {
        bytes32 padHash = keccak256(abi.encode(ticket.pad));
        bytes32 message = keccak256(abi.encode(TICKET, keccak256("Standard"), key, padHash, ticket.expiry));
        return _signer(domain, message, ticket.signature);
    }

    function _signer(bytes32 domain, bytes32 message, Signature calldata signature) private pure returns (address) {
        return ECDSA.recover(MessageHashUtils.toTypedDataHash(domain, message), signature.r, signature.vs);
    }
}
