#pragma once

#include "engine/model/model.hpp"

#include <QColor>
#include <QFont>
#include <QObject>

#include <utility>

namespace takt::ui {

enum class Role {
    surface, ///< panels, cards and fields
    canvas,  ///< the ground under the cards, and the status bar
    lane,    ///< a recess in a surface: a queue's lane, a hovered row
    border,  ///< also the grid lines of a chart and the track of a bar
    line,    ///< links, ports and axes
    text,
    muted, ///< labels and secondary text
    accent,
    on_accent, ///< text on any strong colour
    good,
    warning,
    danger,
    blocked,  ///< a server whose entity cannot leave
    halted,   ///< a server whose work is interrupted
    handling, ///< a server that is loaded or unloaded
    planned,  ///< a server in a planned stop
};

enum class TextStyle { body, small, strong, caption, title };

/// The look of the whole application. Ordinary Qt widgets follow it by themselves; what paints itself asks for its
/// colours on every paint, and what caches them listens to `changed`.
class Theme : public QObject {
    Q_OBJECT

public:
    static Theme& instance();

    bool is_dark() const { return dark_; }
    /// Sets the application's style, palette, font and style sheet.
    void apply(bool dark);

    /// While one lives, colours are those of the light theme, and no widget hears of it. No event may be handled then.
    class OnPaper {
    public:
        OnPaper() : was_dark_(std::exchange(instance().dark_, false)) {}
        OnPaper(const OnPaper&) = delete;
        OnPaper& operator=(const OnPaper&) = delete;
        ~OnPaper() { instance().dark_ = was_dark_; }

    private:
        bool was_dark_;
    };

Q_SIGNALS:
    void changed();

private:
    bool dark_ = false;
};

QColor color(Role role);
/// For the series of a chart and for entity types, by their number in the plan's outline. Any index will do.
QColor series_color(int index);
QColor kind_color(BlockKind kind);
/// A faint, opaque wash of a colour, to stand behind it.
QColor wash(const QColor& color, float coats = 1);
QFont font(TextStyle style);

} // namespace takt::ui
