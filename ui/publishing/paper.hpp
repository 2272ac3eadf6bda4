#pragma once

#include "ui/answers/headlines.hpp"
#include "ui/studies/result_table.hpp"

#include <variant>

// A report, before it is written in any format. All texts are plain, and sizes are in pixels of 1/96 inch.
namespace takt::ui::paper {

inline constexpr int text_width = 680;

struct Heading {
    QString text;
    /// A lesser one stands within the section of another.
    bool is_lesser = false;
};

struct Paragraph {
    enum class Tone { plain, lead, aside };

    QString text;
    Tone tone = Tone::plain;
};

struct Picture {
    QString title;
    QString note;
    /// It is as wide as the text.
    int height = 0;
    std::function<void(QPainter&)> paint;
};

struct Grid {
    Listing listing;
    /// The columns' shares of the width. Without any, they follow from what the columns hold.
    std::vector<double> shares;
};

using Part = std::variant<Heading, Paragraph, std::vector<Headline>, Picture, Grid>;

struct Paper {
    QString title;
    QString subtitle;
    std::vector<Part> parts;
};

/// Each holds all that it needs, and refers to no other file.
QByteArray pdf_of(const Paper& paper);
QByteArray html_of(const Paper& paper);

} // namespace takt::ui::paper
