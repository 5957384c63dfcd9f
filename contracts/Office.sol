// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";

/// @notice Says who the oracle is, or who the developers are. Its holder can name a successor, who must
/// accept. It can do nothing else.
contract Office is Ownable2Step {
    error CannotStandEmpty();

    constructor(address holder) Ownable(holder) {}

    /// @dev Paying the zero address would revert, and with it every game's last step.
    function renounceOwnership() public pure override {
        revert CannotStandEmpty();
    }
}
