#include "ui/panels/line_field.hpp"

#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStandardItemModel>
#include <QStyledItemDelegate>

namespace takt::ui {

LineField::LineField(QWidget* parent) : QLineEdit(parent) {
    setMaxLength(std::numeric_limits<int>::max());
}

void LineField::complete_from(const Model& model, Scope scope) {
    model_ = &model;
    scope_ = scope;
    connect(this, &QLineEdit::textEdited, this, &LineField::offer);
}

void LineField::set_suffix(const QString& suffix) {
    suffix_ = suffix;
    setTextMargins(0, 0, suffix.isEmpty() ? 0 : QFontMetrics(ui::font(TextStyle::small)).horizontalAdvance(suffix) + 6,
                   0);
    update();
}

void LineField::show_value(const QString& value) {
    if (!isModified() && text() != value) {
        setText(value);
        setCursorPosition(0);
    }
}

void LineField::offer() {
    const int start = word_start(text(), cursorPosition());
    const QString typed = text().mid(start, cursorPosition() - start);
    offered_ = start < 0 ? std::vector<Completion>() : completions(*model_, scope_, typed);
    if (offered_.empty() || std::ranges::count(offered_, typed, &Completion::text) > 0) {
        if (completer_)
            completer_->popup()->hide();
        return;
    }
    if (!completer_) {
        completer_ = new QCompleter(new QStandardItemModel(this), this);
        completer_->setWidget(this);
        completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
        completer_->popup()->setItemDelegate(new QStyledItemDelegate(completer_));
        completer_->popup()->installEventFilter(this);
        set_look(*completer_->popup(), "popup");
        connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
                [this](const QModelIndex& index) { accept(index.row()); });
    }
    auto& list = static_cast<QStandardItemModel&>(*completer_->model());
    list.clear();
    for (const Completion& completion : offered_) {
        auto* item = new QStandardItem(completion.shown);
        item->setToolTip(plain_tooltip(completion.help));
        list.appendRow(item);
    }
    completer_->complete({0, 0, std::max(width(), 220), height()});
}

void LineField::accept(int row) {
    const int cursor = cursorPosition();
    const int start = word_start(text(), cursor);
    completer_->popup()->hide();
    if (start >= 0 && row >= 0 && row < std::ssize(offered_)) {
        setSelection(start, cursor - start);
        insert(QString(offered_[row].text));
    }
}

bool LineField::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Tab && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    accept(std::max(0, completer_->popup()->currentIndex().row()));
    return true;
}

bool LineField::event(QEvent* event) {
    // Once the text is in the model, Undo is the document's.
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo))
            return false;
    }
    return QLineEdit::event(event);
}

void LineField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setFont(ui::font(TextStyle::small));
    painter.setPen(color(Role::muted));
    painter.drawText(rect().adjusted(0, 0, -10, 0), Qt::AlignRight | Qt::AlignVCenter, suffix_);
}

} // namespace takt::ui
