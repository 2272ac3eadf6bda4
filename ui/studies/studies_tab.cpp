#include "ui/studies/studies_tab.hpp"

#include "engine/io/run_files.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QShowEvent>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace takt::ui {
namespace {

/// A scroll area would give wrapping labels, and the tables beside them, all the height that they ask for.
class SqueezedPages : public QStackedWidget {
public:
    int heightForWidth(int /*width*/) const override { return minimumHeight(); }
};

} // namespace

StudiesTab::StudiesTab(MainWindow& window)
    : window_(window), names_(new QButtonGroup(this)), name_row_(new QHBoxLayout), pages_(new SqueezedPages),
      stage_(plain_label({}, "small")), progress_(new QProgressBar), cancel_(new QPushButton("Cancel")),
      export_(new QPushButton("Export as CSV…")) {
    progress_->setRange(0, 1000);
    progress_->setFixedWidth(110);
    progress_->setAccessibleName("Progress of the study");
    cancel_->setObjectName("cancel_study");
    cancel_->setToolTip("Stop, and keep the replications that have finished");
    export_->setObjectName("export_study");
    set_look(*cancel_, "link");
    set_look(*export_, "link");

    name_row_->setSpacing(0);
    auto* top = new QHBoxLayout;
    top->setSpacing(10);
    top->addLayout(name_row_);
    top->addWidget(stage_, 1);
    for (QWidget* widget : QWidgetList{progress_, cancel_, export_})
        top->addWidget(widget);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 6, 14, 8);
    stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stage_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    layout->addLayout(top);
    // The tab must not set the least size of the whole panel, which the other tabs share, so in a low one it scrolls.
    auto* scroller = new QScrollArea;
    scroller->setWidget(pages_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setMinimumSize(1, 1);
    layout->addWidget(scroller, 1);
    pages_->setMinimumSize(1, 220);
    pages_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    connect(names_, &QButtonGroup::idClicked, pages_, &QStackedWidget::setCurrentIndex);
    connect(pages_, &QStackedWidget::currentChanged, this, &StudiesTab::show_state);
    connect(cancel_, &QPushButton::clicked, this, [this] { page().job().cancel(); });
    connect(export_, &QPushButton::clicked, this, &StudiesTab::ask_to_export);
}

void StudiesTab::add_page(StudyPage* page, const QString& title) {
    QToolButton* name = segment_button(title);
    names_->addButton(name, pages_->count());
    name_row_->addWidget(name);
    pages_->addWidget(page);
    connect(&page->job(), &Job::progressed, this, &StudiesTab::show_state);
    connect(page, &StudyPage::results_changed, this, &StudiesTab::show_state);
}

void StudiesTab::open(StudyPage* page) {
    pages_->setCurrentWidget(page);
    window_.show_tab(this);
    names_->checkedButton()->setFocus();
    page->opened();
}

StudyPage& StudiesTab::page() const {
    return *static_cast<StudyPage*>(pages_->currentWidget());
}

void StudiesTab::show_state() {
    if (!pages_->currentWidget())
        return;
    names_->button(pages_->currentIndex())->setChecked(true);
    const Crew* crew = page().job().crew();
    for (QWidget* widget : QWidgetList{progress_, cancel_})
        widget->setVisible(crew);
    stage_->setText(crew ? crew->stage() : "");
    if (crew)
        progress_->setValue(static_cast<int>(crew->progress() * progress_->maximum()));
    export_->setVisible(!crew);
    export_->setEnabled(!crew && page().can_export());
}

void StudiesTab::ask_to_export() {
    const QString suggestion = window_.files().suggested_path() + '-' + page().file_name();
    if (const QString path = ask_where_to_save(this, "Export as CSV", suggestion, {"CSV files (*.csv)"});
        !path.isEmpty())
        export_to(path);
}

void StudiesTab::export_to(const QString& path) {
    try {
        if (!page().can_export())
            throw OutputError("The model has changed since the study was run.");
        save_sheet(path.toStdString(), page().sheet());
        window_.show_message("Exported " + QFileInfo(path).fileName());
    } catch (const OutputError& error) {
        window_.show_error("The results were not exported", error.what());
    }
}

void StudiesTab::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!event->spontaneous())
        make_room();
}

void StudiesTab::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    if (event->spontaneous() || !window_.isVisible() || !height_before_)
        return;
    Canvas& canvas = window_.canvas();
    const bool showed_all = canvas.visible_area().contains(canvas.diagram().bounds());
    set_panel_height(*height_before_);
    if (showed_all)
        canvas.fit();
}

QSplitter& StudiesTab::splitter() const {
    QWidget* part = parentWidget();
    while (!qobject_cast<QSplitter*>(part))
        part = part->parentWidget();
    return *static_cast<QSplitter*>(part);
}

/// A study needs more height than a chart does, so the panel grows at the canvas's cost while it is in view.
void StudiesTab::make_room() {
    constexpr int wanted_height = 490;
    const int all = splitter().height();
    // A panel that is only now coming into view has no height yet.
    height_before_ = std::max(splitter().sizes().back(), all / 4);
    set_panel_height(std::max(*height_before_, std::min(wanted_height, all * 2 / 3)));
    connect(&splitter(), &QSplitter::splitterMoved, this, &StudiesTab::keep_room, Qt::UniqueConnection);
}

void StudiesTab::set_panel_height(int height) {
    splitter().setSizes({splitter().height() - splitter().handleWidth() - height, height});
}

} // namespace takt::ui
