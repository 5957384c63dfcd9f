// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";

/// @notice The game's token. Only the game that created it can mint, and only as a pot (M1).
contract NightwolfToken is ERC20Permit {
    address public immutable GAME = msg.sender;

    error NotTheGame(address caller);

    constructor() ERC20("Nightwolf", "WOLF") ERC20Permit("Nightwolf") {}

    function mint(address to, uint256 amount) external {
        require(msg.sender == GAME, NotTheGame(msg.sender));
        _mint(to, amount);
    }
}
