// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IProfiles} from "../interfaces/IProfiles.sol";

/// @notice Which profile names are allowed, and when two are the same.
/// @dev The letters are those of ASCII, Latin-1 and Latin Extended-A: one or two bytes in UTF-8.
library Names {
    uint256 private constant SHORTEST = 2;
    uint256 private constant LONGEST = 24;

    /// @notice A hash of the name in small letters. Reverts if the name is not allowed.
    function key(bytes calldata name) internal pure returns (bytes32 hash) {
        uint256 characters = 0;
        bool hasLetter = false;
        for (uint256 i; i < name.length; ++i) {
            require(++characters <= LONGEST, IProfiles.BadNameLength());
            uint256 point = uint8(name[i]);
            if (point >= 0x80) {
                bool isPair = point >= 0xC3 && point <= 0xC5 && i + 1 < name.length && name[i + 1] >> 6 == 0x02;
                require(isPair, IProfiles.BadNameCharacter(characters));
                point = (point & 0x1F) << 6 | uint8(name[++i]) & 0x3F;
            }
            uint256 letter = _smallLetter(point);
            if (letter == 0) {
                bool isInnerSpace = point == 0x20 && i > 0 && i + 1 < name.length && name[i - 1] != " ";
                require(isInnerSpace || (point < 0x80 && _isSign(name[i])), IProfiles.BadNameCharacter(characters));
            }
            hasLetter = hasLetter || letter != 0;
            hash = keccak256(abi.encode(hash, letter == 0 ? point : letter));
        }
        require(characters >= SHORTEST && hasLetter, IProfiles.BadNameLength());
    }

    /// @dev The small form of a code point, or 0 if it is no letter in use today.
    function _smallLetter(uint256 point) private pure returns (uint256) {
        if (point < 0x100) {
            uint256 small = point == 0xDF ? point : point | 0x20; // The sharp s stands among the capitals.
            return (small >= 0x61 && small <= 0x7A) || (small >= 0xDF && small != 0xF7) ? small : 0;
        }
        if (point == 0x130 || point == 0x131) return 0x69; // Turkish has two i's, whose cases cross.
        if (point == 0x178) return 0xFF;
        if (point == 0x138 || point == 0x149 || point == 0x17F) return 0;
        // The rest come in pairs, capital first.
        bool capitalIsOdd = (point > 0x138 && point < 0x149) || point > 0x178;
        return capitalIsOdd ? point + point % 2 : point | 1;
    }

    function _isSign(bytes1 character) private pure returns (bool) {
        return (character >= "0" && character <= "9") || character == "-" || character == "_" || character == "'"
            || character == ".";
    }
}
