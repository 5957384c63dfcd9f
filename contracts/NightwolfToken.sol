// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC3009} from "@openzeppelin/contracts/token/ERC20/extensions/draft-ERC3009.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";

/// @notice The game's token. Only the Treasury that created it can mint (M1).
/// @dev A deposit takes a permit (ERC-2612). A posting takes an authorization (ERC-3009), whose nonce can
/// name the lobby: a permit names only a spender, so its relayer could post the tokens anywhere.
contract NightwolfToken is ERC20Permit, ERC3009 {
    address public immutable TREASURY = msg.sender;

    error NotTheTreasury(address caller);

    constructor() ERC20("Nightwolf", "WOLF") ERC20Permit("Nightwolf") {}

    function mint(address to, uint256 amount) external {
        require(msg.sender == TREASURY, NotTheTreasury(msg.sender));
        _mint(to, amount);
    }
}
