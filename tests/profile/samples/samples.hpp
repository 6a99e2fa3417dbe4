#pragma once

// Small fixed profiles, with costs that are easy to add up.

#include <string_view>

#include "profile/profile.hpp"

namespace costprof::samples {

/// Text that, unless escaped, would end an XML element, a string, a frame or a line, or control a
/// terminal.
constexpr std::string_view hostile =
    "</script><img src=x onerror=alert(1)>]]><!--\"'&;|`*\n\r\x1b[31m\x07\xff\xe2\x80\xae 7";

/// A profile with only the root.
profile::Profile empty();

/// Adds a stack and its cost, and the frame if it is new.
profile::StackId add(profile::Profile& profile, profile::StackId parent,
                     const profile::Frame& frame, profile::Stack stack);

/// A swap through a router, a pool and an asset: 1,000,000 instructions and 5,000 bytes. `suffix`
/// is put after every piece of text in it.
profile::Profile swap(std::string_view suffix = "");
/// The swap, ending in an overflow in the pool.
profile::Profile panicked(std::string_view suffix = "");
/// The swap, ending in a loop that uses the rest of the default ceiling.
profile::Profile runaway();
/// A failed swap with every optional part present and no member left at its default.
profile::Profile everything(std::string_view suffix = "");

/// `count` stacks of 3 instructions each, every one with `fan_out` children.
profile::Profile large(size_t count, size_t fan_out);

}  // namespace costprof::samples
