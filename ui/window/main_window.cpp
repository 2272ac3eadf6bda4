#include "ui/window/main_window.hpp"

#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/block_table.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/grid/grid_pane.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/palette.hpp"
#include "ui/panels/problem_list.hpp"
#include "ui/panels/start_screen.hpp"
#include "ui/style/text.hpp"
#include "ui/window/breadcrumb.hpp"
#include "ui/window/menus.hpp"
#include "ui/window/model_files.hpp"
#include "ui/window/notice_bar.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolButton>
#include <QToolTip>

namespace takt::ui {
namespace {

QFrame* rule(Qt::Orientation direction) {
    auto* line = new QFrame;
    line->setProperty("look", "rule");
    direction == Qt::Horizontal ? line->setFixedHeight(1) : line->setFixedWidth(1);
    return line;
}

/// Widgets edge to edge. The one at `stretched` takes the spare room.
QWidget* stacked(QBoxLayout::Direction direction, const QWidgetList& widgets, int stretched) {
    auto* box = new QWidget;
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, layout->count() == stretched ? 1 : 0);
    return box;
}

/// The first takes the spare room, and the second starts at `second_size`.
QSplitter* split(Qt::Orientation direction, QWidget* first, QWidget* second, int second_size) {
    auto* splitter = new QSplitter(direction);
    splitter->setHandleWidth(1);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setCollapsible(0, false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({1, second_size});
    return splitter;
}

} // namespace

MainWindow::MainWindow() {
    Theme::instance().apply(prefers_dark_theme());
    setWindowIcon(QIcon(":/resources/icons/takt.svg"));
    resize(QSize(1500, 920).boundedTo(screen()->availableSize()).expandedTo({1280, 720}));
    canvas_ = new Canvas(document_);
    inspector_ = new Inspector(document_);
    notices_ = new NoticeBar;
    files_ = new ModelFiles(document_, *this, *notices_);
    tabs_ = new QTabWidget;
    planes_ = new QStackedWidget;
    planes_->addWidget(canvas_);
    toolboxes_ = new QStackedWidget;
    toolboxes_->addWidget(build_palette());
    toolboxes_->setFixedWidth(toolboxes_->widget(0)->maximumWidth());
    status_ = plain_label({}, "small");

    std::size_t next = 0;
    for (const char* title : {"&File", "&Edit", "&View", "&Run", "&Study", "&Help"})
        menus_[next++] = menuBar()->addMenu(title);
    for (QWidget*& slot : slots_) {
        slot = stacked(QBoxLayout::LeftToRight, {}, 0);
        slot->layout()->setSpacing(5);
    }
    QWidget* work = split(Qt::Horizontal, build_centre(), inspector_, 300);
    views_ = new QStackedWidget;
    views_->addWidget(stacked(QBoxLayout::LeftToRight, {toolboxes_, rule(Qt::Vertical), work}, 2));
    views_->addWidget(slot(Slot::results));
    setCentralWidget(stacked(QBoxLayout::TopToBottom, {build_toolbar(), rule(Qt::Horizontal), views_}, 2));
    build_tabs();
    build_status_bar();
    connect_canvas();
    fill_menus(*this);
    show_toolbar();

    const auto show_title = [this] {
        setWindowTitle(document_.title().replace("[*]", "[*][*]") + "[*] – Takt");
        setWindowModified(document_.is_modified());
    };
    connect(&document_, &Document::file_state_changed, this, show_title);
    connect(&document_, &Document::changed, this, show_title);
    show_title();
    connect(files_, &ModelFiles::message, this, &MainWindow::show_message);
    connect(inspector_, &Inspector::refused, this, &MainWindow::show_refusal);
    canvas_->setFocus();
}

MainWindow::~MainWindow() {
    // Qt would delete the children only after the document, which they all use. The latest go first.
    finish_typing();
    const std::unique_ptr<Canvas> canvas(canvas_);
    canvas->setParent(nullptr);
    for (auto child = children().size(); child-- > 0;)
        if (QObject* object = children().value(child); object != layout())
            delete object;
}

QWidget* MainWindow::build_toolbar() {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 5, 12, 8);
    row->setSpacing(5);
    using enum Slot;
    for (const Slot part : {toolbar_left, diagram_tools, run_controls, replications, exports, toolbar_right}) {
        if (part == run_controls || part == exports)
            row->addStretch();
        row->addWidget(slot(part));
    }
    // It does not hold the window open: in a narrow one it does without what the menus have too.
    bar->setMinimumWidth(900);
    return bar;
}

void MainWindow::show_toolbar() {
    const bool is_results = view_ == View::results;
    const bool has_room = is_results || width() >= 1180;
    slot(Slot::diagram_tools)->setVisible(!is_results && has_room);
    slot(Slot::diagram_tools)->setEnabled(view_ == View::diagram);
    slot(Slot::run_controls)->setVisible(!is_results);
    slot(Slot::replications)->setVisible(is_results);
    slot(Slot::exports)->setVisible(is_results);
    slot(Slot::toolbar_right)->setVisible(has_room);
}

QWidget* MainWindow::build_centre() {
    QWidget* timeline = slot(Slot::timeline);
    timeline->layout()->setContentsMargins(14, 4, 14, 4);
    QWidget* results = stacked(QBoxLayout::TopToBottom, {timeline, rule(Qt::Horizontal), tabs_}, 2);
    // The pages give way, so that the canvas keeps its share of a small screen.
    tabs_->setMinimumSize(320, 120);

    auto* start = new StartScreen(canvas_);
    connect(start, &StartScreen::example_chosen, this,
            [this](const Model& model) { files_->open_model(model, false); });
    connect(start, &StartScreen::file_chosen, this, &MainWindow::open);
    QSplitter* centre =
        split(Qt::Vertical, stacked(QBoxLayout::TopToBottom, {notices_, new Breadcrumb(document_), planes_}, 2),
              results, height() * 31 / 100);
    // A grid takes the place of the run's pages, and a table that of the diagram too.
    auto* grid = new GridPane(document_);
    grid->hide();
    centre->addWidget(grid);
    connect(grid, &GridPane::refused, this, &MainWindow::show_refusal);
    connect(grid, &GridPane::step_chosen, canvas_, &Canvas::show_step);
    const auto follow = [this, start, results, grid] {
        const bool is_empty = document_.model().blocks.empty() && document_.model().labels.empty();
        if (is_empty)
            start->set_recent_files(ModelFiles::recent());
        start->setVisible(is_empty);
        results->setVisible(!is_empty && grid->isHidden());
    };
    connect(&document_, &Document::changed, start, follow);
    connect(inspector_, &Inspector::grid_shown, grid, [=](const GridSubject& subject) {
        const bool opens = grid->isHidden() && !subject.name.empty();
        grid->setVisible(!subject.name.empty());
        centre->widget(0)->setVisible(subject.name.empty() || subject.part != Place::Part::table);
        grid->show_subject(subject);
        follow();
        if (opens)
            centre->setSizes({centre->height() * 45 / 100, centre->height() * 31 / 100, centre->height() * 55 / 100});
    });
    follow();
    return centre;
}

QWidget* MainWindow::build_palette() {
    auto* palette = new Palette(document_);
    connect(palette, &Palette::kind_chosen, this, [this](BlockKind kind, const std::string& component) {
        Placement placement = canvas_->placement();
        placement.component = component;
        canvas_->add_and_show(kind, placement);
        canvas_->setFocus();
    });
    connect(palette, &Palette::refused, this, &MainWindow::show_refusal);
    connect(palette, &Palette::part_chosen, inspector_, &Inspector::show_part);
    connect(inspector_, &Inspector::part_shown, palette, &Palette::mark_part);
    palette->mark_part(Place::Part::run);
    return palette;
}

void MainWindow::build_tabs() {
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName("The run and the problems");
    slot(Slot::beside_tabs)->layout()->setContentsMargins(0, 0, 14, 4);
    tabs_->setCornerWidget(slot(Slot::beside_tabs));
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { Q_EMIT tab_shown(tabs_->currentWidget()); });
    auto* blocks = new BlockTable(document_);
    connect(blocks, &BlockTable::block_chosen, this,
            [this](const std::string& name) { canvas_->reveal({document_.flat_name(name)}); });
    connect(blocks, &BlockTable::refused, this, &MainWindow::show_refusal);
    add_tab(blocks, "Blocks", 80);
    problems_ = new ProblemList(document_);
    connect(problems_, &ProblemList::place_picked, this, &MainWindow::show_place);
    connect(problems_, &ProblemList::blocks_picked, canvas_, &Canvas::reveal);
    add_tab(problems_, "Problems", 90);
}

void MainWindow::build_status_bar() {
    auto* problems = new QPushButton(problems_->summary());
    problems->setObjectName("problem count");
    problems->setProperty("look", "status");
    problems->setCursor(Qt::PointingHandCursor);
    problems->setFocusPolicy(Qt::NoFocus);
    connect(problems, &QPushButton::clicked, this, &MainWindow::show_problems);
    connect(problems_, &ProblemList::filled, problems, [this, problems] {
        const int count = problems_->problem_count();
        problems->setText(problems_->summary());
        set_look(*problems, problems_->is_grave() ? "alarm" : "status");
        tabs_->setTabText(tabs_->indexOf(problems_), count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
    });
    QLabel* zoom = plain_label("100 %", "small");
    connect(canvas_, &Canvas::view_changed, zoom,
            [this, zoom] { zoom->setText(QString("%1 %").arg(qRound(100 * canvas_->zoom()))); });
    connect(this, &MainWindow::view_changed, zoom, [this, zoom] { zoom->setVisible(view_ == View::diagram); });
    zoom->setFixedWidth(48);
    status_->setIndent(8);
    status_->setMinimumWidth(1);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(status_, 1);
    statusBar()->addPermanentWidget(problems);
    statusBar()->addPermanentWidget(zoom);
}

void MainWindow::connect_canvas() {
    connect(canvas_, &Canvas::refused, this, &MainWindow::show_refusal);
    connect(canvas_, &Canvas::edit_requested, this, [this] { inspector_->focus({.field = "name"}); });
    connect(&document_, &Document::changed, canvas_, [this](Document::Change change) {
        if (change == Document::Change::replaced) {
            show_view(View::diagram);
            canvas_->setFocus();
        }
    });
    // Only the diagram shows a component from inside.
    connect(&document_, &Document::went, canvas_, [this](bool to_other_level) {
        if (!document_.within().empty())
            show_view(View::diagram);
        if (to_other_level && view_ == View::diagram)
            canvas_->setFocus();
    });
    connect(this, &MainWindow::view_changed, canvas_, [this] {
        if (view_ != View::diagram)
            document_.go_to({});
    });
    inspector_->hooks().show_whole_diagram = [this] { canvas_->fit(); };
    connect(inspector_, &Inspector::route_shown, canvas_, &Canvas::show_route);
    canvas_->accept_files("takt", [this](const QString& path, QPointF) { open(path); });
}

QAction* MainWindow::add_action(Menu where, const QString& name, const QString& text, const QKeySequence& shortcut,
                                std::function<void()> act) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, [this, action, where, act = std::move(act)] {
        finish_typing();
        if (where == Menu::run || action->property(on_the_floor_too).toBool())
            leave_results();
        else if ((where == Menu::edit || where == Menu::view) && !action->property(in_any_view).toBool())
            show_view(View::diagram);
        act();
    });
    menu(where).insertAction(menu(where).findChild<QAction*>(end_of_additions), action);
    return action;
}

QMenu& MainWindow::menu(Menu menu) {
    return *menus_[static_cast<std::size_t>(menu)];
}

void MainWindow::add_widget(Slot where, QWidget* widget) {
    slot(where)->layout()->addWidget(widget);
}

QToolButton* MainWindow::add_button(Slot slot, QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(action->icon().isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    button->setFixedHeight(31);
    add_widget(slot, button);
    return button;
}

void MainWindow::add_tab(QWidget* page, const QString& title, int rank) {
    int index = 0;
    while (index < tabs_->count() && tabs_->widget(index)->property("rank").toInt() <= rank)
        ++index;
    page->setProperty("rank", rank);
    tabs_->insertTab(index, page, title);
    tabs_->setCurrentIndex(0);
}

void MainWindow::show_tab(QWidget* page) {
    leave_results();
    if (!findChild<GridPane*>()->isHidden())
        inspector_->show_part(Place::Part::run);
    tabs_->setCurrentWidget(page);
}

void MainWindow::set_floor(Viewport& floor, QWidget& above, QWidget& tools) {
    floor_ = &floor;
    planes_->addWidget(stacked(QBoxLayout::TopToBottom, {&above, &floor}, 1));
    toolboxes_->addWidget(&tools);
}

void MainWindow::show_view(View view) {
    if ((view == View::floor && !floor_) || std::exchange(view_, view) == view)
        return;
    const bool is_results = view == View::results;
    views_->setCurrentIndex(is_results);
    show_toolbar();
    status_->setText(statuses_[is_results]);
    if (!is_results) {
        for (QStackedWidget* pages : {planes_, toolboxes_})
            pages->setCurrentIndex(view == View::floor);
        viewport().setFocus();
        // Nothing stays selected that cannot be seen.
        Selection selection = document_.selection();
        if (view == View::diagram) {
            selection.points.clear();
            selection.paths.clear();
        } else {
            selection.links.clear();
            selection.labels.clear();
            selection.records.clear();
        }
        document_.select(selection);
    }
    Q_EMIT view_changed();
}

void MainWindow::leave_results() {
    show_view(planes_->currentWidget() == canvas_ ? View::diagram : View::floor);
}

void MainWindow::set_status(View view, const QString& text) {
    const bool is_results = view == View::results;
    statuses_[is_results] = text;
    if (is_results == (view_ == View::results))
        status_->setText(text);
}

void MainWindow::show_message(const QString& text) {
    statusBar()->showMessage(text, 6000);
}

void MainWindow::show_refusal(const QString& reason) {
    show_message(reason);
    // A tooltip would not outlive the key or the change of focus that led here.
    QTimer::singleShot(200, this, [this, reason] {
        const QWidget* field = QApplication::focusWidget();
        QToolTip::showText(field && inspector_->isAncestorOf(field) ? field->mapToGlobal(QPoint(0, 12))
                                                                    : QCursor::pos(),
                           plain_tooltip(reason), this);
    });
}

void MainWindow::show_error(const QString& heading, const QString& text) {
    ui::show_error(this, heading, text);
}

void MainWindow::show_place(const Place& in_run) {
    if (in_run.part == Place::Part::floor)
        show_view(View::floor);
    else if (in_run.part == Place::Part::link)
        show_view(View::diagram);
    else
        leave_results();
    Place place = in_run;
    place.name = document_.go_to_level_of(in_run.name);
    switch (place.part) {
    case Place::Part::block: canvas_->reveal({in_run.name}); break;
    case Place::Part::link:
        document_.select({.links = {std::max(0, place.index)}});
        canvas_->reveal_selection();
        break;
    case Place::Part::record:
        if (const Record* record = document_.model().record(place.name))
            document_.select({.records = {static_cast<int>(record - document_.model().records.data())}});
        canvas_->reveal_selection();
        break;
    case Place::Part::model: inspector_->show_part(Place::Part::run); break;
    case Place::Part::scenario:
        if (auto* compare = findChild<QAction*>("show_compare"))
            compare->trigger();
        return;
    default: inspector_->show_part(place.part);
    }
    inspector_->focus(place);
    findChild<GridPane*>()->go_to(place);
}

void MainWindow::show_problems() {
    show_tab(problems_);
}

void MainWindow::note_fault(const QString& message, const std::vector<std::string>& blocks) {
    problems_->set_fault(message, blocks);
}

bool MainWindow::open(const QString& path) {
    return files_->open(path);
}

bool MainWindow::open_unsaved(Model model) {
    return files_->open_model(std::move(model), true);
}

FieldHooks& MainWindow::field_hooks() {
    return inspector_->hooks();
}

void MainWindow::on_save_elsewhere(std::function<void(Model&, const std::filesystem::path&)> adjust) {
    files_->adjust_for_folder = std::move(adjust);
}

bool MainWindow::event(QEvent* event) {
    // Space plays, except where it presses the button or opens the list that has the focus.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        (qobject_cast<QAbstractButton*>(focusWidget()) || qobject_cast<QComboBox*>(focusWidget()))) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

void MainWindow::resizeEvent(QResizeEvent* event) {
    QMainWindow::resizeEvent(event);
    show_toolbar();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(files_->may_discard());
}

} // namespace takt::ui
