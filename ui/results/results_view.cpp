#include "ui/results/results_view.hpp"

#include "engine/io/run_files.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"
#include "ui/window/progress.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>

namespace takt::ui {
namespace {

/// The ground that a page stands on.
class Ground : public QFrame {
public:
    Ground() {
        set_look(*this, "ground");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(22, 16, 22, 16);
        column->setSpacing(3);
    }

    QVBoxLayout& column() const { return *static_cast<QVBoxLayout*>(layout()); }
};

/// A scroll area would give wrapping labels, and the tables beside them, all the height that they ask for.
class Squeezed : public QWidget {
public:
    explicit Squeezed(QWidget* content) : content_(content) { content->setParent(this); }

    QSize minimumSizeHint() const override { return content_->minimumSizeHint(); }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest)
            updateGeometry();
        return QWidget::event(event);
    }
    void resizeEvent(QResizeEvent* /*event*/) override { content_->resize(size()); }

private:
    QWidget* content_;
};

} // namespace

ResultsView::ResultsView(MainWindow& window)
    : window_(window), contents_(new QListWidget), frames_(new QStackedWidget) {
    contents_->setObjectName("result_pages");
    contents_->setAccessibleName("Pages of the results");
    set_look(*contents_, "contents");
    contents_->setFixedWidth(184);
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* line = new QFrame;
    set_look(*line, "rule");
    line->setFixedWidth(1);
    QBoxLayout* row = row_of({contents_, line, frames_}, 2);
    row->setContentsMargins({});
    row->setSpacing(0);
    setLayout(row);

    auto* remove = new QAction("Remove this saved study", contents_);
    remove->setObjectName("remove_study");
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    contents_->addAction(remove);
    connect(remove, &QAction::triggered, this, [this] {
        if (bookmark())
            std::function(bookmark()->remove)();
    });
    connect(contents_, &QListWidget::currentRowChanged, this, &ResultsView::turn);
    connect(&window, &MainWindow::view_changed, this, [this] {
        if (window_.view() == MainWindow::View::results) {
            contents_->setFocus();
            turn();
        }
    });
}

QListWidgetItem* ResultsView::add_item(const QString& text, int height) {
    auto* item = new QListWidgetItem(text, contents_);
    item->setSizeHint({1, height});
    return item;
}

void ResultsView::add_section(const QString& title) {
    QListWidgetItem* item = add_item(title.toUpper(), 38);
    item->setFlags({});
    item->setFont(ui::font(TextStyle::caption));
}

void ResultsView::add_page(StudyPage* page, const QString& title, const QString& question, QWidget* extra) {
    auto* save = new QPushButton("Export this page as CSV…");
    save->setObjectName("export_study");
    set_look(*save, "link");
    connect(save, &QPushButton::clicked, this, &ResultsView::ask_to_export);
    const auto follow = [page, save] { save->setEnabled(page->can_export() && !page->job().is_running()); };
    connect(&page->job(), &Job::progressed, save, follow);
    connect(page, &StudyPage::results_changed, save, follow);
    follow();

    auto* card = new QFrame;
    set_look(*card, "card");
    card->setLayout(row_of({page}));
    card->layout()->setContentsMargins(16, 14, 16, 12);
    auto* ground = new Ground;
    ground->column().addLayout(row_of({plain_label(title, "page"), nullptr, new Progress(page->job())}));
    QLabel* lead = plain_label(question, "lead");
    lead->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QBoxLayout* links = row_of(extra ? QWidgetList{lead, extra, save} : QWidgetList{lead, save}, 0);
    links->setSpacing(16);
    ground->column().addLayout(links);
    ground->column().addSpacing(10);
    ground->column().addWidget(card, 1);
    add_entry(page, title, ground);
}

void ResultsView::add_bare_page(StudyPage* page, const QString& title) {
    auto* ground = new Ground;
    ground->column().addWidget(page);
    add_entry(page, title, ground);
}

void ResultsView::add_entry(StudyPage* page, const QString& title, QWidget* framed) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(new Squeezed(framed));
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    frames_->addWidget(scroller);
    pages_.push_back(page);
    entries_.push_back(add_item(title));
    if (!contents_->currentItem())
        contents_->setCurrentItem(entries_.back());
}

void ResultsView::set_listed(const StudyPage* page, bool is_listed) {
    QListWidgetItem* entry = entries_[number_of(page)];
    if (!is_listed && entry == contents_->currentItem())
        contents_->setCurrentItem(entries_.front());
    entry->setHidden(!is_listed);
}

void ResultsView::set_bookmarks(const QString& section, std::vector<Bookmark> bookmarks) {
    const bool are_same = std::ranges::equal(bookmarks, bookmarks_, {}, &Bookmark::name, &Bookmark::name);
    bookmarks_ = std::move(bookmarks);
    if (are_same)
        return;
    const QSignalBlocker quiet(contents_);
    contents_->setCurrentItem(entries_[frames_->currentIndex()]);
    while (contents_->item(contents_->count() - 1) != entries_.back())
        delete contents_->takeItem(contents_->count() - 1);
    if (!bookmarks_.empty())
        add_section(section);
    for (const Bookmark& each : bookmarks_)
        add_item(each.name.simplified())->setToolTip(plain_tooltip(each.name));
}

const ResultsView::Bookmark* ResultsView::bookmark() const {
    const std::ptrdiff_t place = contents_->currentRow() - (contents_->count() - std::ssize(bookmarks_));
    return place < 0 ? nullptr : &bookmarks_[place];
}

int ResultsView::number_of(const StudyPage* page) const {
    return static_cast<int>(std::ranges::find(pages_, page) - pages_.begin());
}

void ResultsView::turn() {
    contents_->setContextMenuPolicy(bookmark() ? Qt::ActionsContextMenu : Qt::NoContextMenu);
    if (const auto entry = std::ranges::find(entries_, contents_->currentItem()); entry != entries_.end()) {
        frames_->setCurrentIndex(static_cast<int>(entry - entries_.begin()));
        if (isVisible())
            page().opened();
    } else if (bookmark()) {
        frames_->setCurrentIndex(number_of(bookmark()->page));
        std::function(bookmark()->fill)();
    }
}

void ResultsView::open(StudyPage* page) {
    contents_->setCurrentItem(entries_[number_of(page)]);
    window_.show_view(MainWindow::View::results);
    page->opened();
}

StudyPage& ResultsView::page() const {
    return *pages_[frames_->currentIndex()];
}

void ResultsView::ask_to_export() {
    const QString suggestion = window_.files().suggested_path() + '-' + page().file_name();
    if (const QString path = ask_where_to_save(this, "Export as CSV", suggestion, {"CSV files (*.csv)"});
        !path.isEmpty())
        export_to(path);
}

void ResultsView::export_to(const QString& path) {
    try {
        if (!page().can_export())
            throw OutputError("The model has changed since the study was run.");
        save_sheet(path.toStdString(), page().sheet(), window_.document().whole(), export_decimal());
        window_.show_message("Exported " + QFileInfo(path).fileName());
    } catch (const OutputError& error) {
        window_.show_error("The results were not exported", error.what());
    }
}

} // namespace takt::ui
