#pragma once

#include <QString>

#include <string_view>

class QLabel;
class QToolButton;
class QWidget;

namespace takt::ui {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// With a capital at its start, as the engine's messages have only after their place.
QString sentence(std::string_view text);

/// Qt guesses whether a tooltip is HTML. This one shows `text` as it is, with its line breaks.
QString plain_tooltip(const QString& text);

/// A label that never reads its text as HTML. `look` is one of those of `set_look`.
QLabel* plain_label(const QString& text = {}, const char* look = "");

/// Picks one of the style sheet's variants.
/// Labels: "muted", "small", "strong", "caption", "title", "page", "lead", "error", "warning".
/// Buttons: "primary", "link", "flat". Fields: "invalid". Frames: "card", "ground".
void set_look(QWidget& widget, const char* look);

/// One of a row of buttons that turn pages.
QToolButton* segment_button(const QString& text);

} // namespace takt::ui
