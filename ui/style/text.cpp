#include "ui/style/text.hpp"

#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace takt::ui {

QString sentence(std::string_view text) {
    const QString whole = qt(text);
    return whole.left(1).toUpper() + whole.mid(1);
}

QString plain_tooltip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QLabel* plain_label(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", look);
    return label;
}

QToolButton* segment_button(const QString& text) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::StrongFocus);
    button->setProperty("look", "segment");
    return button;
}

void set_look(QWidget& widget, const char* look) {
    if (widget.property("look").toString() == look)
        return;
    widget.setProperty("look", look);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
}

} // namespace takt::ui
