#include "ui/watching/breakpoint_list.hpp"

#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QStringListModel>

namespace takt::ui {

BreakpointList::BreakpointList(WatchedRun& run)
    : run_(run), kind_(new QComboBox), text_(new QLineEdit), suggestions_(new QStringListModel(this)),
      error_(plain_label({}, "error")), list_(new QListWidget) {
    kind_->setObjectName("breakpoint_kind");
    kind_->setAccessibleName("Kind of breakpoint");
    kind_->addItems({"Pause on entry to", "Pause at the time", "Pause when"});
    text_->setObjectName("breakpoint_text");
    text_->setAccessibleName("New breakpoint");
    auto* completer = new QCompleter(suggestions_, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    text_->setCompleter(completer);
    error_->setObjectName("breakpoint_error");
    error_->setWordWrap(true);
    error_->hide();
    list_->setObjectName("breakpoints");
    list_->setAccessibleName("Breakpoints");
    auto* add_button = new QPushButton("Add");
    auto* remove_button = new QPushButton("Remove");
    remove_button->setEnabled(false);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 6, 8, 0);
    grid->addWidget(kind_, 0, 0);
    grid->addWidget(text_, 0, 1);
    grid->addWidget(add_button, 0, 2);
    grid->addWidget(remove_button, 0, 3);
    grid->addWidget(error_, 1, 0, 1, 4);
    grid->addWidget(list_, 2, 0, 1, 4);
    grid->setColumnStretch(1, 1);

    connect(kind_, &QComboBox::currentIndexChanged, this, &BreakpointList::prompt);
    connect(text_, &QLineEdit::textEdited, error_, &QLabel::hide);
    connect(text_, &QLineEdit::returnPressed, this, &BreakpointList::add);
    connect(add_button, &QPushButton::clicked, this, &BreakpointList::add);
    connect(list_, &QListWidget::currentRowChanged, this,
            [remove_button](int row) { remove_button->setEnabled(row >= 0); });
    connect(remove_button, &QPushButton::clicked, this, [this] {
        const WrittenBreakpoint chosen = run_.breakpoints()[list_->currentRow()];
        run_.toggle(chosen);
    });
    connect(&run, &WatchedRun::breakpoints_changed, this, &BreakpointList::refresh);
    connect(&run.document(), &Document::checked, this, &BreakpointList::refresh);
    prompt();
}

void BreakpointList::prompt() {
    constexpr std::array examples{"A block's name", "120, 1.5 h or 05:30", "Queue.length > 5"};
    text_->setPlaceholderText(examples[kind_->currentIndex()]);
    QStringList names;
    const SharedPlan& plan = run_.document().compiled().plan;
    if (kind_->currentIndex() == 0)
        for (const Block& block : (plan ? outline(*plan).model : run_.document().whole()).blocks)
            names << qt(block.name);
    suggestions_->setStringList(names);
}

QString BreakpointList::problem_with(const WrittenBreakpoint& breakpoint) const {
    try {
        if (const SharedPlan& plan = run_.document().compiled().plan)
            breakpoint.resolve(*plan);
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

void BreakpointList::add() {
    const WrittenBreakpoint breakpoint{static_cast<WrittenBreakpoint::Kind>(kind_->currentIndex()),
                                       text_->text().trimmed()};
    if (breakpoint.text.isEmpty())
        return;
    run_.document().check_now();
    error_->setText(problem_with(breakpoint));
    error_->setHidden(error_->text().isEmpty());
    if (!error_->isHidden())
        return;
    text_->clear();
    if (std::ranges::count(run_.breakpoints(), breakpoint) == 0)
        run_.toggle(breakpoint);
}

void BreakpointList::refresh() {
    prompt();
    list_->clear();
    for (const WrittenBreakpoint& breakpoint : run_.breakpoints()) {
        const QString problem = problem_with(breakpoint);
        auto* item = new QListWidgetItem("Pause when " + breakpoint.description(), list_);
        if (!problem.isEmpty()) {
            item->setText(item->text() + " · off: " + problem);
            item->setIcon(icon("warning", Role::warning));
        }
    }
}

} // namespace takt::ui
