#pragma once

// Lays out the boxes of the static picture. viewer/layout.js does the same for any zoom, and a
// browser test checks that the two agree.

#include <string>
#include <vector>

#include "report/flame/flame.hpp"

namespace costprof::report {

/// In pixels. The font is monospaced, so that text can be fitted without measuring it.
constexpr double character_width = 6.7;
constexpr double text_padding = 5;

struct Box {
    /// For `is_rest`, the parent.
    uint32_t node = 0;
    uint32_t row = 0;
    double x = 0;
    double width = 0;
    uint64_t total = 0;
    /// One box for all the siblings that are too narrow to draw.
    bool is_rest = false;
    /// It is on the stack that failed.
    bool is_failing = false;
    std::string caption;
    std::string figure;
    /// Where the caption starts: inside the box, or beside a failing one that is too narrow.
    double caption_x = 0;
    bool is_caption_outside = false;
};

/// A callout, and the line that leads to it from where it happened.
struct Pill {
    Flame::Callout callout;
    uint32_t row = 0;
    double x = 0;
    double width = 0;
    uint32_t anchor_row = 0;
    double anchor_x = 0;
};

struct Layout {
    /// In the order to draw them.
    std::vector<Box> boxes;
    std::vector<Pill> pills;
    uint32_t rows = 0;
};

Layout lay_out(const Flame& flame, double width);

}  // namespace costprof::report
