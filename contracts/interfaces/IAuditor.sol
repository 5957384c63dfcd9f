// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Evidence, Page, Progress, Receipt, Verdict} from "./AuditTypes.sol";
import {IErrors} from "./IErrors.sol";

/// @notice Judges the oracle once a game is over. It has no state.
/// @dev Each function has the parameters of one in `INightwolf`, so that the game can pass its calldata on
/// as it came. Encoding a saga again would cost more than a tenth of its audit.
interface IAuditor is IErrors {
    /// @notice Replays a page of a saga, and reverts with the first lie that it finds. See `Audit`.
    /// @return progress What the next page starts from.
    /// @return verdict Only if this page reaches the last day.
    function audit(uint256 id, bytes calldata roster, Page calldata page)
        external
        pure
        returns (Progress memory progress, Verdict memory verdict);

    /// @notice Reverts unless the receipted move is missing from the game with this verdict. The caller
    /// must check who signed the receipt, and that the verdict is the game's.
    function checkOmission(uint256 id, Verdict calldata verdict, Receipt calldata receipt, Evidence calldata evidence)
        external
        pure;
}
