// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Evidence, Page, Progress, Receipt, Verdict} from "./interfaces/AuditTypes.sol";
import {IAuditor} from "./interfaces/IAuditor.sol";
import {Audit} from "./libraries/Audit.sol";
import {Omission} from "./libraries/Omission.sol";

/// @notice See `IAuditor`.
contract Auditor is IAuditor {
    function audit(uint256, bytes calldata roster, Page calldata page)
        external
        pure
        returns (Progress memory, Verdict memory)
    {
        return Audit.run(roster, page);
    }

    function checkOmission(uint256, Verdict calldata verdict, Receipt calldata receipt, Evidence calldata evidence)
        external
        pure
    {
        Omission.prove(verdict, receipt, evidence);
    }
}
