// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IProfiles} from "../interfaces/IProfiles.sol";

/// @notice Which profile names are allowed, and when two look the same.
/// @dev The letters are those of ASCII, Latin-1 and Latin Extended-A: one or two bytes in UTF-8. So no
/// character is invisible, combines with another, or is a twin from another script.
library Names {
    uint256 private constant SHORTEST = 2;
    uint256 private constant LONGEST = 24;
    /// @dev The plain letter that each of U+00C0 to U+017F looks like. A capital stands for two letters (see
    /// `_shape`), and a dot for what is no letter in use today.
    bytes private constant PLAIN = "aaaaaaAceeeeiiiidnooooo.ouuuuypSaaaaaaAceeeeiiiidnooooo.ouuuuypy"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiIIjjkk.lllllll"
        "lllnnnnnn.nnooooooOOrrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz.";

    /// @notice A hash of the name's shape: without case, accents, spaces or signs, and with one form for
    /// characters that pass for each other. Reverts if the name is not allowed.
    function key(bytes calldata name) internal pure returns (bytes32) {
        bytes memory shape = "";
        uint256 characters = 0;
        bool hasLetter = false;
        for (uint256 i; i < name.length; ++i) {
            require(++characters <= LONGEST, IProfiles.BadNameLength());
            bytes1 character = name[i];
            if (character >= 0x80) {
                bool isPair = character >= 0xC3 && character <= 0xC5 && i + 1 < name.length && name[i + 1] >> 6 == 0x02;
                require(isPair, IProfiles.BadNameCharacter(characters));
                character = PLAIN[uint256(uint8(character) - 0xC3) << 6 | uint8(name[++i]) & 0x3F];
                require(character != ".", IProfiles.BadNameCharacter(characters));
            } else if (_isLetter(character)) {
                character |= 0x20;
            } else if (character < "0" || character > "9") {
                bool isInnerSpace = character == " " && i > 0 && i + 1 < name.length && name[i - 1] != " ";
                require(isInnerSpace || _isSign(character), IProfiles.BadNameCharacter(characters));
                continue;
            }
            hasLetter = hasLetter || _isLetter(character);
            shape = bytes.concat(shape, _shape(character));
        }
        require(characters >= SHORTEST && hasLetter, IProfiles.BadNameLength());
        return keccak256(shape);
    }

    /// @dev A small L passes for a capital I, which is the same letter as a small one.
    function _shape(bytes1 character) private pure returns (bytes memory) {
        if (character == "l" || character == "1") return "i";
        if (character == "0") return "o";
        if (character == "5") return "s";
        if (character == "d") return "ci";
        if (character == "m") return "rn";
        if (character == "w") return "vv";
        if (character == "A") return "ae";
        if (character == "I") return "ij";
        if (character == "O") return "oe";
        if (character == "S") return "ss";
        return bytes.concat(character);
    }

    function _isLetter(bytes1 character) private pure returns (bool) {
        return character | 0x20 >= "a" && character | 0x20 <= "z";
    }

    function _isSign(bytes1 character) private pure returns (bool) {
        return character == "-" || character == "_" || character == "'" || character == ".";
    }
}
