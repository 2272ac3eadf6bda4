#include "ui/canvas/picker.hpp"

#include "ui/style/text.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QVBoxLayout>

namespace takt::ui {

int match_rank(const QString& typed, const QString& text, const QString& help) {
    return text.startsWith(typed, Qt::CaseInsensitive) ? 0
           : text.contains(typed, Qt::CaseInsensitive) ? 1
           : help.contains(typed, Qt::CaseInsensitive) ? 2
                                                       : no_match;
}

Picker::Picker(QWidget* parent)
    : QFrame(parent), heading_(plain_label({}, "small")), search_(new QLineEdit), list_(new QListWidget) {
    setProperty("look", "popup");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    search_->setObjectName("picker");
    search_->setAccessibleName("Search");
    search_->setPlaceholderText("Type to search");
    search_->installEventFilter(this);
    list_->setAccessibleName("Matches");
    list_->setFocusProxy(search_);
    list_->setIconSize({20, 20});
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(heading_);
    layout->addWidget(search_);
    layout->addWidget(list_);
    connect(search_, &QLineEdit::textChanged, this, &Picker::narrow);
    connect(list_, &QListWidget::itemClicked, this, &Picker::choose);
    hide();
}

void Picker::open(QPoint at, const QString& heading, std::vector<Item> items, int wanted_width) {
    items_ = std::move(items);
    const QSize room = parentWidget()->size();
    resize(wanted_width, std::min(300, room.height() - 8));
    heading_->setText(heading_->fontMetrics().elidedText(heading, Qt::ElideRight, width() - 20));
    search_->clear();
    narrow();
    move(std::max(4, std::min(at.x(), room.width() - width() - 4)),
         std::max(4, std::min(at.y(), room.height() - height() - 4)));
    show();
    raise();
    search_->setFocus();
}

void Picker::dismiss() {
    if (search_->hasFocus())
        parentWidget()->setFocus();
    hide();
}

void Picker::narrow() {
    constexpr int most_rows = 200;
    list_->clear();
    const QString typed = search_->text().trimmed();
    for (int rank = 0; rank < no_match; ++rank) {
        for (int n = 0; n < std::ssize(items_) && list_->count() < most_rows; ++n) {
            if (match_rank(typed, items_[n].text, items_[n].help) == rank) {
                auto* row = new QListWidgetItem(items_[n].icon, items_[n].text, list_);
                row->setToolTip(plain_tooltip(items_[n].help));
                row->setData(Qt::UserRole, n);
            }
        }
    }
    list_->setCurrentRow(0);
}

void Picker::choose() {
    if (const QListWidgetItem* row = list_->currentItem()) {
        const auto chosen = items_[row->data(Qt::UserRole).toInt()].choose;
        dismiss();
        chosen();
    }
}

bool Picker::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        hide();
    if (event->type() != QEvent::KeyPress)
        return false;
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Up: list_->setCurrentRow(std::max(0, list_->currentRow() - 1)); return true;
    case Qt::Key_Down: list_->setCurrentRow(std::min(list_->count() - 1, list_->currentRow() + 1)); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Tab: choose(); return true;
    case Qt::Key_Escape: dismiss(); return true;
    default: return false;
    }
}

} // namespace takt::ui
