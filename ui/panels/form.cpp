#include "ui/panels/form.hpp"

#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPlainTextEdit>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

constexpr int form_margin = 15;

class SectionHeader : public QAbstractButton {
public:
    explicit SectionHeader(const QString& title) {
        setText(title);
        setObjectName(title);
        setAccessibleName(title);
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setFixedHeight(36);
    }

    void set_summary(const QString& summary) {
        setAccessibleDescription(summary.left(200).simplified());
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), hasFocus() ? wash(color(Role::accent)) : color(Role::surface));
        painter.fillRect(0, 0, width(), 1, color(Role::border));
        paint_icon(painter, {form_margin - 3, 11, 14, 14}, isChecked() ? "down" : "right", color(Role::text));
        QRect room = rect().adjusted(form_margin + 14, 0, -form_margin, 0);
        painter.setFont(ui::font(TextStyle::strong));
        painter.drawText(room, Qt::AlignVCenter, text());
        room.adjust(painter.fontMetrics().horizontalAdvance(text()) + 12, 0, 0, 0);
        painter.setFont(ui::font(TextStyle::small));
        painter.setPen(color(Role::muted));
        if (!isChecked())
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                             painter.fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, room.width()));
    }
};

QVBoxLayout* form_column(QWidget* parent, int top) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(form_margin, top, form_margin, 14);
    column->setSpacing(10);
    return column;
}

QLabel* wrapping_label(const QString& text, const char* look) {
    QLabel* label = plain_label(text, look);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setVisible(false);
    return label;
}

/// Unlike one that has only not been shown yet.
bool is_put_away(const QWidget& widget) {
    return widget.isHidden() && widget.testAttribute(Qt::WA_WState_ExplicitShowHide);
}

/// The problems of one place, as they are shown there.
struct Complaints {
    QStringList lines;
    bool has_error = false;

    void show_in(QLabel& label) const {
        constexpr int most_lines = 3;
        label.setText(lines.mid(0, most_lines).join('\n'));
        set_look(label, has_error ? "error" : "warning");
        label.setVisible(!lines.isEmpty());
    }
};

void collect_in_order(QLayout* layout, QWidgetList& found) {
    for (int n = 0; layout && n < layout->count(); ++n) {
        QWidget* widget = layout->itemAt(n)->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus))
            found << widget;
        else
            collect_in_order(widget ? widget->layout() : layout->itemAt(n)->layout(), found);
    }
}

} // namespace

QWidgetList tab_stops(const QWidget& page) {
    QWidgetList widgets;
    collect_in_order(page.layout(), widgets);
    return widgets;
}

void order_tabs(QWidget& page) {
    const QWidgetList widgets = tab_stops(page);
    for (int n = 1; n < widgets.size(); ++n)
        QWidget::setTabOrder(widgets[n - 1], widgets[n]);
}

Form::Form(Document& document, const FieldHooks& hooks, std::function<Place()> subject)
    : document_(document), hooks_(hooks), subject_(std::move(subject)), page_(new QVBoxLayout(this)),
      column_(form_column(nullptr, 10)), other_problems_(wrapping_label({}, "error")) {
    page_->setContentsMargins({});
    page_->setSpacing(0);
    page_->addLayout(column_);
    // Below the main fields, which then stay under the pointer as problems come and go.
    other_problems_->setContentsMargins(form_margin, 0, form_margin, 12);
    page_->addWidget(other_problems_);
    page_->addStretch(1);
}

void Form::add_heading(const QIcon& icon, QWidget* title, const QString& subtitle) {
    auto* heading = new QGridLayout;
    heading->setHorizontalSpacing(7);
    heading->setVerticalSpacing(0);
    heading->setColumnStretch(1, 1);
    if (!icon.isNull()) {
        auto* sign = new QLabel;
        sign->setPixmap(icon.pixmap({28, 28}, devicePixelRatio()));
        heading->addWidget(sign, 0, 0, 2, 1);
    }
    QLabel* below = wrapping_label(subtitle, "small");
    below->setIndent(qobject_cast<QLineEdit*>(title) ? 5 : 0);
    heading->addWidget(title, 0, icon.isNull() ? 0 : 1, 1, icon.isNull() ? 2 : 1);
    heading->addWidget(below, 1, icon.isNull() ? 0 : 1, 1, icon.isNull() ? 2 : 1);
    column_->insertLayout(0, heading);
    below->show();
}

Form::Row Form::add_row(const std::string& key, const QString& label, const QString& help, QWidget* editor) {
    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    const Row row{key, editor, new QHBoxLayout, layout, wrapping_label({}, "error")};
    row.beside_label->setSpacing(8);
    if (!label.isEmpty()) {
        QLabel* caption = plain_label(label, "small");
        caption->setObjectName("label");
        row.beside_label->addWidget(caption, 1);
        editor->setAccessibleName(label);
    }
    layout->addLayout(row.beside_label);
    layout->addWidget(editor);
    layout->addWidget(row.problem);
    box->setToolTip(plain_tooltip(help));
    editor->setAccessibleDescription(help);
    if (!key.empty())
        editor->setObjectName(qt(key));
    column_->addWidget(box);
    return rows_.emplace_back(row);
}

void Form::add_banner(const QString& text) {
    QLabel* banner = wrapping_label(text, "trail");
    banner->setObjectName("banner");
    page_->insertWidget(0, banner);
    banner->show();
}

void Form::add_widget(QWidget* widget) {
    column_->addWidget(widget);
}

QLabel* Form::add_hint(const QString& text) {
    QLabel* hint = wrapping_label(text, "small");
    column_->addWidget(hint);
    hint->show();
    return hint;
}

void Form::add_section(const QString& title, std::vector<std::string> keys, std::function<QString()> summary,
                       std::function<void()> fill, const QString& usual) {
    auto* header = new SectionHeader(title);
    auto* body = new QWidget;
    page_->insertWidget(page_->count() - 1, header);
    page_->insertWidget(page_->count() - 1, body);
    body->hide();
    connect(header, &QAbstractButton::toggled, this, [this, body, fill = std::move(fill)](bool open) {
        if (!body->layout() && !retired_) {
            QVBoxLayout* outer = std::exchange(column_, form_column(body, 0));
            fill();
            column_ = outer;
            order_tabs(*this);
            show_problems();
        }
        body->setVisible(open);
    });
    connect(header, &QAbstractButton::clicked, this, [this, body](bool open) {
        if (open)
            Q_EMIT unfolded(body);
    });
    header->setChecked(!summary().isEmpty());
    follow([header, usual, summary = std::move(summary)] {
        header->set_summary(summary().isEmpty() ? usual : summary());
    });
    sections_.push_back({std::move(keys), [header] { header->setChecked(true); }});
}

void Form::follow(std::function<void()> update) {
    update();
    updates_.push_back(std::move(update));
}

void Form::refresh() {
    for (std::size_t n = 0; n < updates_.size() && !retired_; ++n)
        updates_[n]();
}

void Form::show_problems() {
    if (retired_ || !document_.is_checked())
        return;
    const Place subject = subject_();
    std::vector<Complaints> messages(rows_.size() + 1);
    for (const Problem& problem : document_.problems_here()) {
        const Place& place = problem.place;
        const bool is_ours = place.part == Place::Part::link ? place.index == subject.index
                                                             : subject.name.empty() || place.name == subject.name;
        if (page_of(place.part) != subject.part || !is_ours)
            continue;
        const auto row = std::ranges::find_if(rows_, [&](const Row& each) {
            return !place.field.empty() && each.key == place.field && !is_put_away(*each.editor->parentWidget());
        });
        const bool says_where = place.name == subject.name && (row != rows_.end() || place.field.empty());
        const QString entry =
            place.entry.empty() || place.part == Place::Part::link ? QString() : qt(place.entry) + ": ";
        Complaints& here = messages[says_where ? row - rows_.begin() : std::ssize(rows_)];
        here.lines << (!says_where       ? sentence(problem.text())
                       : entry.isEmpty() ? sentence(problem.message)
                                         : entry + qt(problem.message));
        here.has_error |= problem.severity == Problem::Severity::error;
    }
    for (std::size_t n = 0; n < rows_.size(); ++n) {
        messages[n].show_in(*rows_[n].problem);
        if (qobject_cast<QLineEdit*>(rows_[n].editor))
            set_look(*rows_[n].editor, messages[n].has_error ? "invalid" : "");
    }
    messages.back().show_in(*other_problems_);
}

void Form::focus(const Place& place) {
    for (const Section& section : sections_)
        if (std::ranges::count(section.keys, place.field) > 0)
            section.open();
    QWidgetList editors = place.field.empty() ? QWidgetList() : findChildren<QWidget*>(qt(place.field));
    std::ranges::stable_partition(editors, [](const QWidget* each) { return !is_put_away(*each->parentWidget()); });
    if (QWidget* editor = editors.value(0)) {
        editor->setFocus(Qt::TabFocusReason);
        // A line selects its text by itself.
        if (auto* paragraph = qobject_cast<QPlainTextEdit*>(editor))
            paragraph->selectAll();
    }
    Q_EMIT focusing(place);
}

bool Form::edit(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key) {
    try {
        if (!retired_)
            document_.edit(label, change, merge_key);
        return !retired_;
    } catch (const InputError& refusal) {
        Q_EMIT refused(refusal.what());
        return false;
    }
}

void Form::retire() {
    retired_ = true;
    hide();
    deleteLater();
}

} // namespace takt::ui
