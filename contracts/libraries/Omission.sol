// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Evidence, Receipt, Verdict} from "../interfaces/AuditTypes.sol";
import {IErrors} from "../interfaces/IErrors.sol";
import {Kind, Poll} from "../interfaces/Types.sol";
import {BallotBox} from "./BallotBox.sol";
import {Turns} from "./Turns.sol";

/// @notice Whether a settled game left out a move for which the oracle gave a receipt.
/// @dev The audit hashes each day's moves into a leaf, and the leaves into the verdict's transcript. So a proof
/// needs one day in full and a word for each of the others, however long the game.
library Omission {
    function leaf(Poll memory poll, bytes32 movesHash) internal pure returns (bytes32) {
        return keccak256(abi.encode(poll, movesHash));
    }

    function extend(bytes32 transcript, bytes32 next) internal pure returns (bytes32) {
        return keccak256(abi.encode(transcript, next));
    }

    /// @notice Reverts unless the game has neither this move nor one that overrides it.
    function prove(Verdict calldata verdict, Receipt calldata receipt, Evidence calldata evidence) internal pure {
        require(_isMissing(verdict, receipt, evidence), IErrors.NothingOmitted());
    }

    function _isMissing(Verdict calldata verdict, Receipt calldata receipt, Evidence calldata evidence)
        private
        pure
        returns (bool)
    {
        Kind kind = receipt.kind;
        if (kind == Kind.Spoke) return !verdict.eligible.has(receipt.seat);
        _checkDay(verdict.transcript, receipt.day, evidence);
        if (kind == Kind.Nominate) return !evidence.poll.nominators.has(receipt.seat);
        if (kind == Kind.Vote) return _lacksBallot(receipt, evidence);
        // No game records these, and one that ends by day needs none of that day's secret moves.
        if (kind == Kind.Join || kind == Kind.Ready || kind == Kind.Decline || evidence.movesHash == 0) return false;
        return _lacksSecretMove(receipt, evidence);
    }

    function _checkDay(bytes32 transcript, uint256 day, Evidence calldata evidence) private pure {
        bytes32 rebuilt = 0;
        for (uint256 i; i < evidence.leaves.length; ++i) {
            rebuilt = extend(rebuilt, evidence.leaves[i]);
        }
        require(
            rebuilt == transcript && evidence.leaves[day - 1] == leaf(evidence.poll, evidence.movesHash),
            IErrors.WrongEvidence()
        );
    }

    function _lacksBallot(Receipt calldata receipt, Evidence calldata evidence) private pure returns (bool) {
        (bytes32 recasts, uint256 standing) = (0, 0);
        for (uint256 i; i < evidence.recasts.length; ++i) {
            (uint256 seat, uint256 number) = (evidence.recasts[i].seat, evidence.recasts[i].number);
            recasts = BallotBox.add(recasts, seat, bytes32(number));
            if (seat == receipt.seat) standing = number;
        }
        require(recasts == evidence.poll.recasts, IErrors.WrongEvidence());
        if (!evidence.poll.voters.has(receipt.seat)) return true;
        // Only a later ballot displaces a relayed one, or the oracle could post a ballot and leave it unopened.
        return evidence.poll.posted.has(receipt.seat) ? standing <= receipt.number : standing < receipt.number;
    }

    function _lacksSecretMove(Receipt calldata receipt, Evidence calldata evidence) private pure returns (bool) {
        require(Turns.hash(evidence.secret, receipt.day, evidence.moves) == evidence.movesHash, IErrors.WrongEvidence());
        for (uint256 i; i < evidence.moves.length; ++i) {
            if (evidence.moves[i].kind == receipt.kind && evidence.moves[i].seat == receipt.seat) {
                return evidence.moves[i].number < receipt.number;
            }
        }
        return true;
    }
}
