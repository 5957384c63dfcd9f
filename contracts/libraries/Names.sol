// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IProfiles} from "../interfaces/IProfiles.sol";

/// @notice Which profile names are allowed, and when two are the same.
library Names {
    uint256 private constant SHORTEST = 2;
    uint256 private constant LONGEST = 24;
    /// @dev In UTF-8, every Latin-1 letter outside ASCII is this byte and one more.
    bytes1 private constant LATIN_1 = 0xC3;
    /// @dev Setting this bit makes a capital small, in ASCII and in Latin-1.
    bytes1 private constant SMALL = 0x20;

    /// @notice The hash of the name in small letters. Reverts if the name is not allowed.
    function key(bytes memory name) internal pure returns (bytes32) {
        uint256 characters;
        for (uint256 i; i < name.length; ++i) {
            require(++characters <= LONGEST, IProfiles.BadNameLength());
            bytes1 first = name[i];
            if (first == LATIN_1 && i + 1 < name.length && _endsLatinLetter(name[i + 1])) {
                if (name[++i] != 0x9F) name[i] |= SMALL; // The sharp s stands among the capitals, but is small.
            } else if (first | SMALL >= "a" && first | SMALL <= "z") {
                name[i] |= SMALL;
            } else {
                bool innerSpace = first == " " && i > 0 && i + 1 < name.length && name[i - 1] != " ";
                require(innerSpace || _isSign(first), IProfiles.BadNameCharacter(i));
            }
        }
        require(characters >= SHORTEST, IProfiles.BadNameLength());
        return keccak256(name);
    }

    /// @dev All of U+00C0 to U+00FF but the signs for multiplication and division.
    function _endsLatinLetter(bytes1 second) private pure returns (bool) {
        return second >= 0x80 && second <= 0xBF && second | SMALL != 0xB7;
    }

    function _isSign(bytes1 character) private pure returns (bool) {
        return (character >= "0" && character <= "9") || character == "-" || character == "_" || character == "'"
            || character == ".";
    }
}
